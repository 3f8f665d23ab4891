// Package demo is a small shop with switchable bugs and a switchable restyle, and the cases that test it.
package demo

import (
	"embed"
	"html/template"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
)

// Username is the shop's own account. The cases know it as the credential "shopper".
const Username = "shopper"

// Cases is a CSV file of cases whose steps name their controls, so that they run with no model.
//
//go:embed cases.csv
var Cases []byte

// Goals is a CSV file of cases worded as goals and descriptions, which need a model.
//
//go:embed goals.csv
var Goals []byte

//go:embed static templates
var files embed.FS

const maxFormBytes = 16 << 10

// Config says which shop to make.
type Config struct {
	// Bugs are the faults to switch on.
	Bugs []Bug
	// Restyle changes markup, class names, layout and order, and keeps labels and roles.
	Restyle bool
	// Password is that of Username. While it is empty, nobody can sign in.
	Password string
	// SMTP is the HOST:PORT of a mail server. With one, people can sign up, and are sent a link to verify their address.
	SMTP string
}

// Shop is the shop's http.Handler. Each sign-in gets a cart and orders of its own, so cases can run in parallel.
type Shop struct {
	config    Config
	routes    *http.ServeMux
	templates func() (*template.Template, error)
	sessions  sessionStore
	accounts  accountStore
	placed    atomic.Int64
}

// New makes a shop, to be served at the root of a host.
func New(config Config) *Shop {
	config.Bugs = slices.Clone(config.Bugs)
	s := &Shop{config: config, routes: http.NewServeMux()}
	s.templates = sync.OnceValues(s.parseTemplates)
	s.routes.HandleFunc("GET /static/{file}", serveStatic)
	s.routes.HandleFunc("GET /login", s.showSignIn)
	s.routes.HandleFunc("POST /login", s.signIn)
	if config.SMTP != "" {
		s.routes.HandleFunc("GET /signup", s.showSignUp)
		s.routes.HandleFunc("POST /signup", s.signUp)
		s.routes.HandleFunc("GET /verify", s.verify)
	}
	for pattern, handler := range map[string]func(visit){
		"GET /{$}":          func(v visit) { v.redirect("/products") },
		"POST /logout":      s.signOut,
		"GET /products":     s.showProducts,
		"GET /cart":         s.showCart,
		"POST /cart/add":    s.addToCart,
		"POST /cart/update": s.setQuantity,
		"POST /cart/remove": s.removeFromCart,
		"GET /checkout":     s.showCheckout,
		"POST /checkout":    s.placeOrder,
		"GET /confirmation": s.showConfirmation,
		"GET /orders":       s.showOrders,
	} {
		s.routes.HandleFunc(pattern, s.signedIn(handler))
	}
	return s
}

// ServeHTTP serves the shop.
func (s *Shop) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	w.Header().Set("Content-Security-Policy", "default-src 'self'")
	s.routes.ServeHTTP(w, r)
}

// OrdersPlaced counts the checkouts that the shop has accepted from all shoppers.
func (s *Shop) OrdersPlaced() int { return int(s.placed.Load()) }

func serveStatic(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "max-age=300")
	http.ServeFileFS(w, r, files, "static/"+r.PathValue("file"))
}
