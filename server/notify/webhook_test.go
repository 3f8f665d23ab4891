package notify_test

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"testhand/server"
	"testhand/server/notify"
	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
)

var withKey = servertest.With(func(config *server.Config) { config.Key = "a key that the test knows" })

func TestAWebhookIsSignedAndItsSecretsStayHidden(t *testing.T) {
	s, hook := servertest.Start(t), newReceiver(t)
	path := hook.addTo(s, nil)
	saved := s.Admin.Must("PUT", path, object{"name": "Renamed", "version": 1, "kind": "webhook", "events": everyEvent}).Body
	want(t, "the state", sendTest(s, path)[0].State, store.DeliverySent)
	got, mac := next(t, hook.got), hmac.New(sha256.New, []byte(hookSecret))
	fmt.Fprintf(mac, "%s.%s.%s", got.header.Get("Testhand-Delivery"), got.header.Get("Testhand-Timestamp"), got.body)
	want(t, "the signature", got.header.Get("Testhand-Signature"), fmt.Sprintf("sha256=%x", mac.Sum(nil)))

	hook.Close()
	wantIn(t, sendTest(s, path)[0].Problem, "could not be reached")
	seen := [][]byte{saved, s.Admin.Must("GET", destinations, nil).Body, s.Admin.Must("GET", "/api/audit", nil).Body}
	s.Stop()
	database, err := os.ReadFile(filepath.Join(s.Config.Dir, "testhand.db"))
	must(t, err)
	for i, text := range append(seen, database) {
		if !bytes.Contains(text, []byte(hook.URL)) || bytes.Contains(text, []byte(hookPath)) || bytes.Contains(text, []byte(hookSecret)) {
			t.Errorf("text %d should hold the origin, and no secret", i)
		}
	}
}

func TestAnAnswerThatRepeatsTheURLIsNotShown(t *testing.T) {
	echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
			fmt.Fprintf(conn, "POST %s HTTP/1.1\r\n\r\n", r.URL.Path)
			conn.Close()
		}
	}))
	defer echo.Close()
	s := servertest.Start(t)
	if d := sendTest(s, (&receiver{Server: echo}).addTo(s, nil))[0]; d.State != store.DeliveryFailed || strings.Contains(d.Problem, hookPath) {
		t.Errorf("got %+v", d)
	}
}

func TestWebhooksGoOnlyToAllowedHosts(t *testing.T) {
	s, hook, other := servertest.Start(t), newReceiver(t), newReceiver(t)
	refused := func(field, url, secret string) {
		t.Helper()
		reply := s.Admin.Refused(422, field, "POST", destinations, object{"name": "New", "kind": "webhook", "events": everyEvent, "url": url, "secret": secret})
		want(t, "the path is repeated", bytes.Contains(reply.Body, []byte(hookPath)), false)
	}
	refused("url", hook.URL+hookPath, hookSecret)
	path := hook.addTo(s, nil)
	for _, url := range []string{"", other.URL + hookPath, hook.URL + "@" + other.Listener.Addr().String() + hookPath, "ftp" + hook.URL[4:], hook.URL + hookPath + "%zz"} {
		refused("url", url, hookSecret)
	}
	refused("secret", hook.URL, "short")
	s.Admin.Refused(422, "hosts", "PUT", "/api/webhook-hosts", object{"hosts": []string{hook.URL + hookPath}})
	s.Admin.Refused(422, "hosts", "PUT", "/api/webhook-hosts", object{"hosts": []string{"*"}})

	hook.status.Store(http.StatusTemporaryRedirect)
	wantIn(t, sendTest(s, path)[0].Problem, "Redirects are not followed")
	next(t, hook.got)
	// With no scheme, only HTTPS is allowed.
	s.Admin.Must("PUT", "/api/webhook-hosts", object{"hosts": []string{hook.Listener.Addr().String()}})
	wantIn(t, sendTest(s, path)[0].Problem, "may not go to")
	want(t, "further requests", len(hook.got)+len(other.got), 0)

	for range 18 {
		sendTest(s, path)
	}
	s.Admin.Refused(429, "", "POST", path+"/test", nil)
}

func TestEachAttemptIsMadeByOneServerAndRetriesEnd(t *testing.T) {
	servertest.OnBoth(t, func(t *testing.T, s *servertest.Server) {
		hook := newReceiver(t)
		id, sender, ctx := filepath.Base(hook.addTo(s, nil)), stopped(t, s), t.Context()
		var log bytes.Buffer
		sender.Log = slog.New(slog.NewTextHandler(&log, nil))
		queue := func(then error) {
			err := sender.Store.Tx(ctx, func(tx *store.Store) error {
				return errors.Join(notify.StartedNothing(ctx, tx, s.Project, store.Schedule{}, "Why"), then)
			})
			want(t, "rolled back", err != nil, then != nil)
		}
		var ahead time.Duration
		expect := func(wait time.Duration, requests int, state store.DeliveryState) store.Delivery {
			t.Helper()
			ahead += wait
			var servers sync.WaitGroup
			for range 4 {
				servers.Go(func() {
					want(t, "the error", sender.SendDue(ctx, func() time.Time { return time.Now().Add(ahead) }), nil)
				})
			}
			servers.Wait()
			latest, err := sender.Store.Deliveries(ctx, id, 1)
			must(t, err)
			want(t, "the state", latest[0].State, state)
			want(t, "requests", len(hook.got), requests)
			for len(hook.got) > 0 {
				want(t, "the ID", hook.notice(t).ID, latest[0].ID)
			}
			return latest[0]
		}
		queue(errors.New("the cause was not stored"))
		queue(nil)
		hook.status.Store(http.StatusServiceUnavailable)
		for range 5 {
			expect(2*time.Hour, 1, store.DeliveryWaiting)
		}
		expect(time.Minute, 0, store.DeliveryWaiting)
		expect(2*time.Hour, 1, store.DeliveryWaiting)
		want(t, "the problem", expect(5*time.Hour, 1, store.DeliveryFailed).Problem, "It answered 503 Service Unavailable.")
		expect(100*time.Hour, 0, store.DeliveryFailed)

		queue(nil)
		hook.status.Store(http.StatusNotFound)
		expect(0, 1, store.DeliveryFailed)
		wantIn(t, log.String(), "404")
		want(t, "the log has the URL", strings.Contains(log.String(), hookPath), false)

		// A server takes one, and dies.
		queue(nil)
		hook.status.Store(http.StatusNoContent)
		due, err := sender.Store.DueDeliveries(ctx, store.Now(), 1)
		must(t, err)
		_, err = sender.Store.ClaimDelivery(ctx, &due[0], time.Now().Add(ahead+time.Hour).UnixMilli())
		must(t, err)
		expect(0, 0, store.DeliveryWaiting)
		expect(2*time.Hour, 1, store.DeliverySent)
		expect(100*time.Hour, 0, store.DeliverySent)
	}, withKey)
}

func TestTextStaysTextInSlack(t *testing.T) {
	s, hook := servertest.Start(t, servertest.With(func(c *server.Config) { c.PublicURL = "https://testhand.example.com" })), newReceiver(t)
	hook.addTo(s, object{"kind": "slack", "secret": ""})
	titles := []string{"<!channel> @here *bold* <https://example.com|click> [click](https://example.com)"}
	for range 11 {
		titles = append(titles, strings.Repeat("&", 100))
	}
	addSet(s, titles...)
	e := execute(s, s.Robot(1), runs.Order{Set: "Nightly"}, strings.Repeat("f", len(titles)))
	var message struct {
		Text   string
		Mrkdwn *bool
		Blocks []struct{ Text struct{ Type, Text string } }
	}
	must(t, json.Unmarshal(next(t, hook.got).body, &message))
	wantIn(t, message.Text, "&lt;!channel&gt;")
	wantIn(t, message.Text, "and 2 more")
	if *message.Mrkdwn || strings.ContainsAny(message.Text, "<>") || strings.Contains(message.Text, "@here") || strings.Contains(message.Text, "](") {
		t.Errorf("markup is left in %q", message.Text)
	}
	last := len(message.Blocks) - 1
	for _, block := range message.Blocks[:last] {
		if text := block.Text; text.Type != "plain_text" || text.Text == "" || len(text.Text) > 3000 || strings.ContainsAny(text.Text, "<>") {
			t.Errorf("a block is %+v", text)
		}
	}
	want(t, "the link", message.Blocks[last].Text.Text, "<https://testhand.example.com/p/"+s.Project+"/executions/"+e.ID+"|Open in Testhand>")
}
