//go:build linux

package mutants

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"testhand/shared/run"
	"testhand/shared/testcase"
)

//go:embed testdata/reader.js
var reader string

// pause is how long the survey leaves the page alone between steps.
const pause = 300 * time.Millisecond

// reading is what reader.js saw in one document at one time.
type reading struct {
	At       int64
	Document string
	Frame    bool
	URL      string
	// Virtual says that some list draws only a part of its rows, so that the page has more than the reading.
	Virtual bool
	// Text is all that anybody might read, and Lines are only what is plainly shown.
	Text                    string
	Lines, Hidden, Headings []string
	Tables                  []table
	Lists                   [][]string
	Fields, Pairs           []field
	Ticks, Buttons          []toggle
	Parts                   []struct {
		Name, Text string
		Lines      []string
	}
}

type table struct {
	Columns []string
	Rows    [][]string
}

type field struct {
	Label, Value string
	Options      []string
}

type toggle struct {
	Label string
	On    bool
}

// scene is a step that passed, and the page as it left it.
type scene struct {
	// The Case ends with the step.
	testcase.Case
	reading
	before reading
	// seen is the text of the page and its frames, and whatever came and went during the step.
	seen words
	// restless says that the page still changed after the step.
	restless bool
	// writes says that the case has changed the app's data by now.
	writes bool
}

// witness is a proxy that puts reader.js into each page, and notes when the app is written to.
type witness struct {
	passwords []string
	mu        sync.Mutex
	readings  []reading
	writes    []int64
}

var opening = regexp.MustCompile(`(?is)^.*?<head(\s[^>]*)?>|^\s*<!doctype[^>]*>|^`)

func (w *witness) serve(app string) *httptest.Server {
	target, _ := url.Parse(app)
	proxy := &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Host = r.In.Host
			r.Out.Header.Del("Accept-Encoding")
		},
		ErrorHandler: func(out http.ResponseWriter, _ *http.Request, _ error) { out.WriteHeader(http.StatusBadGateway) },
		ModifyResponse: func(r *http.Response) error {
			if !strings.HasPrefix(r.Header.Get("Content-Type"), "text/html") || !strings.Contains(r.Request.Header.Get("Accept"), "text/html") {
				return nil
			}
			defer r.Body.Close()
			page, err := io.ReadAll(r.Body)
			at := len(opening.Find(page))
			r.Body = io.NopCloser(bytes.NewReader(slices.Concat(page[:at], []byte(`<script src="/.reader"></script>`), page[at:])))
			r.Header.Del("Content-Length")
			r.Header.Del("Content-Security-Policy")
			return err
		},
	}
	return httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/.reader" {
			out.Header().Set("Content-Type", "text/javascript")
			_, _ = io.WriteString(out, reader)
		} else if r.Method == http.MethodGet || !w.note(r) {
			proxy.ServeHTTP(out, r)
		}
	}))
}

// note keeps a reading, and reports whether the request was one. Any other is a write, unless it signs in.
func (w *witness) note(r *http.Request) bool {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(bytes.NewReader(body))
	w.mu.Lock()
	defer w.mu.Unlock()
	var seen reading
	if r.URL.Path == "/.reading" {
		if json.Unmarshal(body, &seen) == nil {
			w.readings = append(w.readings, seen)
		}
		return true
	}
	form, _ := url.QueryUnescape(string(body))
	if !slices.ContainsFunc(w.passwords, wordsOf(form+" "+string(body)).have) {
		w.writes = append(w.writes, time.Now().UnixMilli())
	}
	return false
}

// scenes pairs the steps that passed with the readings of their time.
func (w *witness) scenes(c testcase.Case, r run.Run) (scenes []scene) {
	slices.SortStableFunc(w.readings, func(a, b reading) int { return int(a.At - b.At) })
	var before reading
	for i, step := range r.Steps[:min(len(r.Steps), len(c.Steps))] {
		if step.Verdict != run.Passed {
			break
		}
		start := r.Started.UnixMilli() + step.AtMS
		end := start + step.DurationMS
		s := scene{Case: c, before: before, writes: len(w.writes) > 0 && w.writes[0] <= end+pause.Milliseconds()}
		s.Steps = c.Steps[:i+1]
		var texts []string
		frames := map[string]string{}
		for _, seen := range w.readings {
			switch {
			case seen.At >= end+pause.Milliseconds():
			case seen.Frame:
				frames[seen.Document] = seen.Text
			case seen.URL == step.URL:
				s.restless = s.restless || seen.At > end+pause.Milliseconds()/3 && seen.Text != s.Text
				s.reading = seen
			}
			if seen.At >= start+pause.Milliseconds() && seen.At < end+pause.Milliseconds() {
				texts = append(texts, newLines(before.Text, seen.Text)...)
			}
		}
		for _, text := range frames {
			texts = append(texts, text)
		}
		s.seen, before = wordsOf(strings.Join(append(texts, s.Text), "\n")), s.reading
		scenes = append(scenes, s)
	}
	return scenes
}

func newLines(before, now string) []string {
	old := map[string]bool{}
	for line := range strings.Lines(before) {
		old[strings.TrimSpace(line)] = true
	}
	return slices.DeleteFunc(strings.Split(now, "\n"), func(line string) bool { return old[strings.TrimSpace(line)] })
}
