//go:build linux

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"testing"

	"testhand/demo"
	"testhand/shared/casefile"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// marker is the shop's password, which nothing may keep.
const marker = "Marker-Walrus-8214-Tide"

// echoPage repeats a password in its text, its console, its address and a request that fails.
const echoPage = `<!doctype html><label>Password <input type="password" id="p"></label><p id="out"></p>
<button onclick="out.textContent = 'You typed ' + p.value; console.error(p.value); history.pushState(0, '', '?p=' + p.value); fetch('/gone?p=' + btoa(p.value))">Check</button>`

// shop is the demo, which can hold the reply to one request.
type shop struct {
	*demo.Shop
	url  string
	hold atomic.Pointer[hold]
}

type hold struct {
	request           string
	reached, released chan struct{}
}

func newShop(t testing.TB, bugs ...demo.Bug) *shop {
	s := &shop{Shop: demo.New(demo.Config{Password: marker, Bugs: bugs})}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/echo" {
			fmt.Fprint(w, echoPage)
			return
		}
		s.ServeHTTP(w, r)
		if h := s.hold.Load(); h != nil && h.request == r.Method+" "+r.URL.Path && s.hold.CompareAndSwap(h, nil) {
			close(h.reached)
			select {
			case <-h.released:
			case <-t.Context().Done():
			}
		}
	}))
	t.Cleanup(server.Close)
	s.url = server.URL
	return s
}

// holdAt lets the next such request take effect, and keeps its reply back until released is closed.
func (s *shop) holdAt(request string) *hold {
	h := &hold{request, make(chan struct{}), make(chan struct{})}
	s.hold.Store(h)
	return h
}

func (s *shop) settings() run.Settings {
	return run.Settings{Parameters: map[string]string{testcase.BaseURL: s.url}}
}

// credential is the shop's account, as a robot's variables.
func (s *shop) credential() []string {
	const prefix = "TESTHAND_CREDENTIAL_SHOPPER_"
	return []string{prefix + "USERNAME=" + demo.Username, prefix + "PASSWORD=" + marker, prefix + "ORIGINS=" + s.url}
}

func demoCases(t testing.TB) []testcase.Case {
	file, err := casefile.Parse("cases.csv", demo.Cases, casefile.Options{})
	must(t, err)
	return file.Cases
}

// orderCase places one order.
func orderCase(t testing.TB) testcase.Case {
	cases := demoCases(t)
	return cases[slices.IndexFunc(cases, func(c testcase.Case) bool { return c.ID == "SHOP-11" })]
}
