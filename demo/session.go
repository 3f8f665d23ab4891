package demo

import (
	"crypto/rand"
	"net/http"
	"sync"
)

const (
	sessionCookie = "shop_session"
	// maxSessions bounds memory: one more sign-in ends the oldest session.
	maxSessions = 1000
)

// session is one shopper's state. Its lock is held for the whole of a request.
type session struct {
	sync.Mutex
	user   string
	cart   []line
	orders []order
	// confirmed is the order that was placed last.
	confirmed *order
	// toast is shown on the next page, once.
	toast string
}

type sessionStore struct {
	mutex   sync.Mutex
	byToken map[string]*session
	// tokens is a ring in order of sign-in, whose oldest entry is at next.
	tokens [maxSessions]string
	next   int
}

func (s *sessionStore) start(user string) (token string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.byToken == nil {
		s.byToken = map[string]*session{}
	}
	token = rand.Text()
	delete(s.byToken, s.tokens[s.next])
	s.byToken[token] = &session{user: user, orders: pastOrders()}
	s.tokens[s.next] = token
	s.next = (s.next + 1) % maxSessions
	return token
}

func (s *sessionStore) find(token string) *session {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.byToken[token]
}

func (s *sessionStore) end(token string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.byToken, token)
}

// visit is one request. Its session is nil before sign-in.
type visit struct {
	w http.ResponseWriter
	r *http.Request
	*session
}

func (v visit) redirect(path string) { http.Redirect(v.w, v.r, path, http.StatusSeeOther) }

func (v visit) token() string {
	cookie, err := v.r.Cookie(sessionCookie)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// signedIn sends strangers to the sign-in page.
func (s *Shop) signedIn(handler func(visit)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := visit{w: w, r: r}
		if v.session = s.sessions.find(v.token()); v.session == nil {
			v.redirect("/login")
			return
		}
		v.Lock()
		defer v.Unlock()
		handler(v)
	}
}
