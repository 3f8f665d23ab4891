package demo

import (
	"crypto/subtle"
	"net/http"
)

type signInPage struct {
	Username, Password field
	Error              string
}

func newSignInPage(r *http.Request) signInPage {
	return signInPage{
		Username: readField(r, "username", "Username"),
		Password: field{Name: "password", Label: "Password", Type: "password"},
	}
}

func (s *Shop) showSignIn(w http.ResponseWriter, r *http.Request) {
	s.render(visit{w: w, r: r}, "login", "Sign in", newSignInPage(r))
}

func (s *Shop) signIn(w http.ResponseWriter, r *http.Request) {
	v, page, password := visit{w: w, r: r}, newSignInPage(r), r.PostFormValue("password")
	switch {
	case page.Username.Value == "" || password == "":
		page.Error = "Enter your username and password"
	case page.Username.Value != Username || subtle.ConstantTimeCompare([]byte(password), []byte(s.config.Password)) != 1:
		page.Error = "Wrong username or password"
	default:
		http.SetCookie(w, &http.Cookie{
			Name: sessionCookie, Value: s.sessions.start(), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
		})
		v.redirect("/products")
		return
	}
	s.render(v, "login", "Sign in", page)
}

func (s *Shop) signOut(v visit) {
	s.sessions.end(v.token())
	v.redirect("/login")
}
