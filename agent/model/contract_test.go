package model_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"testhand/agent/model"
	"testhand/agent/secret"
	"testhand/shared/run"
)

// schema is not in alphabetical order, to show that the order is kept.
const schema = `{"type":"object","properties":{"why":{"type":"string"},"ok":{"type":"boolean"}},"required":["why","ok"],"additionalProperties":false}`

func request() model.Request {
	return model.Request{System: "rules", Text: "step", Image: []byte("jpg"), SchemaName: "plan", Schema: json.RawMessage(schema), MaxOutputTokens: 30000}
}

type received struct {
	path, body string
	header     http.Header
}

func keyed() model.Endpoint { return model.Endpoint{Model: "m", Key: secret.New("[key]", key)} }

// serve points a real SDK at a server that always gives one answer. The zero answer never comes.
func serve(t *testing.T, d dialect, endpoint model.Endpoint, a answer) (model.Provider, chan received) {
	requests := make(chan received, 20)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		requests <- received{r.URL.RequestURI(), string(body), r.Header}
		if a.status == 0 {
			<-r.Context().Done()
			return
		}
		w.Header().Set("Content-Type", "application/json")
		for name, value := range a.header {
			w.Header().Set(name, value)
		}
		w.WriteHeader(a.status)
		_, _ = io.WriteString(w, a.body)
	}))
	t.Cleanup(server.Close)
	endpoint.URL = server.URL + "/base"
	provider, err := d.open(t.Context(), endpoint)
	if err != nil {
		t.Fatal(err)
	}
	return provider, requests
}

func eachProvider(t *testing.T, test func(*testing.T, dialect)) {
	for name, d := range dialects() {
		t.Run(name, func(t *testing.T) { test(t, d) })
	}
}

func TestProvidersSendTheRequestAndReadTheReply(t *testing.T) {
	eachProvider(t, func(t *testing.T, d dialect) {
		provider, requests := serve(t, d, keyed(), d.good)
		usage, err := clientOf(provider).Ask(t.Context(), request(), acceptGood)
		if err != nil || usage != (run.Usage{ModelCalls: 1, InputTokens: 30, OutputTokens: 7}) {
			t.Fatalf("got %+v, %v", usage, err)
		}
		got := <-requests
		if got.path != d.path || !strings.HasSuffix(got.header.Get(d.keyHeader), key) {
			t.Errorf("went to %s with %v", got.path, got.header)
		}
		for _, want := range d.sent {
			if !strings.Contains(got.body, want) {
				t.Errorf("%s is not in %s", want, got.body)
			}
		}
	})
}

func TestProvidersTakeNoKeyFromTheEnvironment(t *testing.T) {
	for _, variable := range []string{"GOOGLE_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY"} {
		t.Setenv(variable, key)
	}
	eachProvider(t, func(t *testing.T, d dialect) {
		provider, requests := serve(t, d, model.Endpoint{Model: "m"}, d.good)
		if _, err := provider.Complete(t.Context(), request()); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(<-requests); strings.Contains(got, key) {
			t.Errorf("sent %s", got)
		}
	})
}

func TestProvidersReportBadRepliesWithTheirCost(t *testing.T) {
	eachProvider(t, func(t *testing.T, d dialect) {
		for want, answers := range map[error][]answer{model.ErrRefused: d.refused, model.ErrCutOff: d.cutOff} {
			for _, a := range answers {
				provider, requests := serve(t, d, keyed(), a)
				usage, err := clientOf(provider).Ask(t.Context(), request(), acceptGood)
				if err == nil || !strings.Contains(err.Error(), want.Error()) || len(requests) != 3 ||
					usage != (run.Usage{ModelCalls: 3, InputTokens: 90, OutputTokens: 21}) {
					t.Errorf("%s gave %+v, %v after %d requests", a.body, usage, err, len(requests))
				}
			}
		}
	})
}

func TestProvidersMakeNoTextOfAnEmptyOrBrokenBody(t *testing.T) {
	eachProvider(t, func(t *testing.T, d dialect) {
		for _, body := range []string{"", "null", "{}", "<html>", `{"candidates":[null],"choices":[null],"content":[null]}`, d.good.body[:60]} {
			provider, _ := serve(t, d, keyed(), answer{status: 200, body: body})
			if reply, err := provider.Complete(t.Context(), request()); reply.Text != "" {
				t.Errorf("%q gave %+v, %v", body, reply, err)
			}
		}
	})
}

func TestProvidersLeaveRetriesToTheClient(t *testing.T) {
	inAnHour := answer{status: 503}.with("Retry-After", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
	eachProvider(t, func(t *testing.T, d dialect) {
		for _, c := range []struct {
			answer          answer
			atLeast, atMost time.Duration
		}{{d.limited, 7 * time.Second, 7 * time.Second}, {d.overloaded, 0, 0}, {answer{status: 502, body: "<html>"}, 0, 0}, {inAnHour, 50 * time.Minute, time.Hour}} {
			provider, requests := serve(t, d, keyed(), c.answer)
			_, err := provider.Complete(t.Context(), request())
			got, ok := errors.AsType[*model.StatusError](err)
			if !ok || got.Status != c.answer.status || got.RetryAfter < c.atLeast || got.RetryAfter > c.atMost || len(requests) != 1 {
				t.Errorf("%v gave %#v, %v after %d requests", c.answer, got, err, len(requests))
			}
		}
	})
}

func TestAWrongSettingIsFoundOutOnce(t *testing.T) {
	redirect := answer{status: 307}.with("Location", "/elsewhere")
	eachProvider(t, func(t *testing.T, d dialect) {
		for advice, a := range map[string]answer{"its key": d.wrongKey, "its name": d.unknownModel, "account's credit": d.unpaid, "redirects": redirect} {
			provider, requests := serve(t, d, keyed(), a)
			client := clientOf(provider)
			for range 2 {
				usage, err := client.Ask(t.Context(), request(), acceptGood)
				if !errors.Is(err, model.ErrUnusable) || !strings.Contains(err.Error(), advice) || strings.Contains(err.Error(), key) ||
					usage != (run.Usage{}) || len(requests) != 1 {
					t.Errorf("%s: got %+v, %v after %d requests", advice, usage, err, len(requests))
				}
			}
		}
	})
}

func TestABadRequestIsNeitherRetriedNorRemembered(t *testing.T) {
	eachProvider(t, func(t *testing.T, d dialect) {
		provider, requests := serve(t, d, keyed(), d.badRequest)
		client := clientOf(provider)
		for i := range 2 {
			if _, err := client.Ask(t.Context(), request(), acceptGood); err == nil || !strings.HasSuffix(err.Error(), "HTTP 400: Too long.") || len(requests) != i+1 {
				t.Errorf("got %v after %d requests", err, len(requests))
			}
		}
	})
}

func TestProvidersStopWithTheirContext(t *testing.T) {
	eachProvider(t, func(t *testing.T, d dialect) {
		provider, requests := serve(t, d, keyed(), answer{})
		ctx, cancel := context.WithCancel(t.Context())
		go func() { <-requests; cancel() }()
		if _, err := provider.Complete(ctx, request()); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

func TestOpenAIsOwnModelsGetTheNewerTokenLimit(t *testing.T) {
	d := openaiDialect()
	provider, requests := serve(t, d, model.Endpoint{Model: "gpt-6-luna"}, d.good)
	if _, err := provider.Complete(t.Context(), request()); err != nil {
		t.Fatal(err)
	}
	if body := (<-requests).body; !strings.Contains(body, `"max_completion_tokens":30000`) || strings.Contains(body, `"max_tokens"`) {
		t.Errorf("sent %s", body)
	}
}

func TestADocumentIsSentOrRefused(t *testing.T) {
	eachProvider(t, func(t *testing.T, d dialect) {
		provider, requests := serve(t, d, keyed(), d.good)
		with := request()
		with.Files = []model.File{{MediaType: "application/pdf", Data: []byte("pdf")}}
		_, err := provider.Complete(t.Context(), with)
		if strings.HasSuffix(t.Name(), "openai") {
			if err == nil || len(requests) > 0 {
				t.Errorf("got %v after %d requests", err, len(requests))
			}
		} else if err != nil {
			t.Error(err)
		} else if body := (<-requests).body; !strings.Contains(body, `"cGRm"`) || !strings.Contains(body, "application/pdf") {
			t.Errorf("sent %s", body)
		}
	})
}
