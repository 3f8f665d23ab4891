package demo_test

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"testhand/demo"
)

const (
	password = "made-for-this-test"
	signIn   = "username=" + demo.Username + "&password=" + password
	address  = "name=Robin+Vale&street=12+Orchard+Lane&terms=on"
)

// shopper is a browser with its own cookies.
type shopper struct {
	t      *testing.T
	base   string
	client *http.Client
}

type page struct {
	status     int
	path, html string
}

var tags = regexp.MustCompile(`(?s)<(?:input[^>]*type="(?:submit|button)" value="([^"]*)")?[^>]*>`)

// text is the page's words, with the labels of its input buttons.
func (p page) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(tags.ReplaceAllString(p.html, " $1 "))), " ")
}

// shows reports whether the page has all the texts, in their order.
func (p page) shows(texts ...string) bool {
	rest, found := p.text(), true
	for _, text := range texts {
		if _, rest, found = strings.Cut(rest, text); !found {
			break
		}
	}
	return found
}

func serve(t *testing.T, config demo.Config) (*demo.Shop, string) {
	config.Password = password
	shop := demo.New(config)
	server := httptest.NewServer(shop)
	t.Cleanup(server.Close)
	return shop, server.URL
}

func stranger(t *testing.T, base string) shopper {
	jar, _ := cookiejar.New(nil)
	return shopper{t, base, &http.Client{Jar: jar}}
}

func signedIn(t *testing.T, base string) shopper {
	s := stranger(t, base)
	s.post("/login", signIn)
	return s
}

func (s shopper) get(path string) page { return s.send(http.MethodGet, path, "") }

func (s shopper) post(path, form string) page { return s.send(http.MethodPost, path, form) }

func (s shopper) send(method, path, form string) page {
	request, _ := http.NewRequestWithContext(s.t.Context(), method, s.base+path, strings.NewReader(form))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := s.client.Do(request)
	if err != nil {
		s.t.Error(err)
		return page{}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= 500 {
		s.t.Errorf("%s %s: %v %s", method, path, err, body)
	}
	return page{response.StatusCode, response.Request.URL.Path, string(body)}
}

func (s shopper) add(products ...string) {
	for _, product := range products {
		s.post("/cart/add", "product="+product)
	}
}

func (s shopper) wants(p page, texts ...string) {
	s.t.Helper()
	if !p.shows(texts...) {
		s.t.Errorf("wanted %q on %s, which says: %s", texts, p.path, p.text())
	}
}

// works holds, for each bug, a use of the shop that reports whether the shop behaved.
func works() map[demo.Bug]func(shopper) bool {
	return map[demo.Bug]func(shopper) bool{
		demo.WrongTotal: func(s shopper) bool {
			s.add("stoneware", "notebook", "notebook")
			return s.post("/cart/update", "product=stoneware&quantity=3").shows("Total: $59.00")
		},
		demo.SearchDropsResult: func(s shopper) bool {
			found := s.get("/products?q=Mugs&sort=name")
			return found.shows("3 products", "Enamel Mug", "Stoneware Mug", "Travel Mug") && !found.shows("Lamp")
		},
		demo.PricesSortAsText: func(s shopper) bool {
			return s.get("/products?sort=low").shows("$8.50", "$14.00", "$120.00") &&
				s.get("/products?sort=high").shows("$120.00", "$14.00", "$8.50")
		},
		demo.RemovesWrongLine: func(s shopper) bool {
			s.add("notebook", "backpack")
			cart := s.post("/cart/remove", "product=backpack")
			return cart.shows("Dotted Notebook") && !cart.shows("Backpack")
		},
		demo.PostcodeUnchecked: func(s shopper) bool {
			s.add("enamel")
			return s.post("/checkout", address).shows("Postcode is required")
		},
		demo.OrderNotSaved: func(s shopper) bool {
			s.add("travel")
			s.wants(s.post("/checkout", address+"&postcode=1&delivery=express"), "Thank you", "Total: $31.00")
			return s.get("/orders").shows("Robin Vale")
		},
	}
}

func TestEachBugBreaksOneThingInBothStyles(t *testing.T) {
	for _, restyle := range []bool{false, true} {
		for _, on := range append(demo.Bugs(), demo.BugInfo{Bug: "none"}) {
			_, base := serve(t, demo.Config{Bugs: []demo.Bug{on.Bug}, Restyle: restyle})
			for _, tried := range demo.Bugs() {
				if got, want := works()[tried.Bug](signedIn(t, base)), tried.Bug != on.Bug; got != want {
					t.Errorf("restyle %v, bug %s: the check for %s gave %v", restyle, on.Bug, tried.Bug, got)
				}
			}
		}
	}
}

func TestOnlyTheAccountSignsIn(t *testing.T) {
	_, base := serve(t, demo.Config{})
	s := stranger(t, base)
	s.wants(s.post("/login", "username=shopper"), "Enter your username and password")
	s.wants(s.post("/login", "username=shopper&password=guess"), "Wrong username or password")
	refused := s.post("/login", "username=other&password="+password)
	if strings.Contains(refused.html, password) {
		t.Error("the page echoes the password")
	}
	s.wants(s.get("/orders"), "Welcome back")
	s.post("/login", signIn)
	s.wants(s.get("/"), "Signed in as shopper", "8 products")
	s.post("/logout", "")
	s.wants(s.get("/orders"), "Welcome back")
}

func TestShoppersInParallelShareNothing(t *testing.T) {
	shop, base := serve(t, demo.Config{})
	var shoppers sync.WaitGroup
	for range 8 {
		shoppers.Go(func() {
			s := signedIn(t, base)
			s.add("lamp")
			s.wants(s.post("/checkout", address+"&postcode=1"), "Total: $120.00")
			s.wants(s.post("/checkout", address+"&postcode=1"), "Your cart is empty")
			if n := strings.Count(s.get("/orders").text(), "Robin Vale"); n != 1 {
				t.Errorf("the history has %d new orders, want 1", n)
			}
		})
	}
	shoppers.Wait()
	if got := shop.OrdersPlaced(); got != 8 {
		t.Errorf("%d orders were placed, want 8", got)
	}
}

func TestOrdersSortByAColumn(t *testing.T) {
	_, base := serve(t, demo.Config{})
	s := signedIn(t, base)
	s.wants(s.get("/orders?sort=nonsense"), "1003", "1002", "1001")
	s.wants(s.get("/orders?sort=Total"), "$17.00", "$68.00", "$148.00")
	s.wants(s.get("/orders?sort=Total&dir=desc"), "$148.00", "$68.00", "$17.00")
}

func TestBadRequestsChangeNothing(t *testing.T) {
	shop, base := serve(t, demo.Config{})
	s := signedIn(t, base)
	s.add("enamel")
	for _, request := range [][2]string{
		{"/cart/add", "product=piano"}, {"/cart/add", "product=lantern"},
		{"/cart/update", "product=enamel&quantity=0"}, {"/cart/update", "product=enamel&quantity=10"},
	} {
		if got := s.post(request[0], request[1]).status; got != http.StatusBadRequest {
			t.Errorf("%v: status %d", request, got)
		}
	}
	s.wants(s.post("/checkout", "name=+"), "Full name is required", "Street address is required", "Accept the terms")
	s.wants(s.post("/cart/remove", "product=piano"), "Total: $11.50")
	if shop.OrdersPlaced() != 0 {
		t.Error("an order was placed")
	}
}

func TestTheOldestSessionsAndOrdersMakeRoom(t *testing.T) {
	_, base := serve(t, demo.Config{})
	first := signedIn(t, base)
	for range 60 {
		first.add("enamel")
		first.post("/checkout", address+"&postcode=1")
	}
	if n := strings.Count(first.get("/orders").text(), "Robin Vale"); n != 50 {
		t.Errorf("the history has %d orders, want 50", n)
	}
	other := stranger(t, base)
	other.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	for range 1000 {
		other.post("/login", signIn)
	}
	first.wants(first.get("/orders"), "Welcome back")
	other.wants(other.get("/orders"), "Your orders")
}

// tour visits every page, in every state that has words of its own.
func tour(t *testing.T, restyle bool) []page {
	_, base := serve(t, demo.Config{Restyle: restyle})
	s := stranger(t, base)
	pages := []page{s.post("/login", ""), s.post("/login", signIn), s.get("/products?q=piano"), s.get("/cart")}
	s.add("lamp", "teapot")
	return append(pages, s.post("/cart/remove", "product=lamp"), s.get("/checkout"), s.post("/checkout", ""),
		s.post("/checkout", address+"&postcode=1"), s.get("/orders"))
}

func TestTheRestyleKeepsEveryWordAndNoClass(t *testing.T) {
	words := func(p page) []string { return slices.Sorted(strings.FieldsSeq(p.text())) }
	class := regexp.MustCompile(`class="[^"]*"`)
	restyled := tour(t, true)
	for i, classic := range tour(t, false) {
		if !slices.Equal(words(classic), words(restyled[i])) {
			t.Errorf("%s says\n%s\nand, restyled,\n%s", classic.path, classic.text(), restyled[i].text())
		}
		for _, name := range class.FindAllString(classic.html, -1) {
			if strings.Contains(restyled[i].html, name) {
				t.Errorf("%s keeps %s", classic.path, name)
			}
		}
	}
}

func TestEverythingThatAPageLoadsIsServed(t *testing.T) {
	_, base := serve(t, demo.Config{})
	s, link := signedIn(t, base), regexp.MustCompile(`(?:href|src)="([^"]*)"`)
	for _, p := range append(tour(t, false), tour(t, true)...) {
		for _, match := range link.FindAllStringSubmatch(p.html, -1) {
			path, drawing, _ := strings.Cut(html.UnescapeString(match[1]), "#")
			if !strings.HasPrefix(path, "/") {
				t.Fatalf("%s leads outside the shop, to %s", p.path, path)
			}
			if got := s.get(path); got.status != http.StatusOK || drawing != "" && !strings.Contains(got.html, `id="`+drawing) {
				t.Errorf("%s needs %s, which is missing", p.path, match[1])
			}
		}
	}
}
