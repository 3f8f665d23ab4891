package demo

import "net/http"

type signInPage struct {
	Username, Password field
	Error              string
	CanSignUp          bool
}

func (s *Shop) newSignInPage(r *http.Request) signInPage {
	return signInPage{
		CanSignUp: s.config.SMTP != "",
		Username:  readField(r, "username", "Username"),
		Password:  field{Name: "password", Label: "Password", Type: "password"},
	}
}

func (s *Shop) showSignIn(w http.ResponseWriter, r *http.Request) {
	s.render(visit{w: w, r: r}, "login", "Sign in", s.newSignInPage(r))
}

func (s *Shop) signIn(w http.ResponseWriter, r *http.Request) {
	v, page, password := visit{w: w, r: r}, s.newSignInPage(r), r.PostFormValue("password")
	switch {
	case page.Username.Value == "" || password == "":
		page.Error = "Enter your username and password"
	case (page.Username.Value != Username || !same(password, s.config.Password)) && !s.accounts.admits(page.Username.Value, password):
		page.Error = "Wrong username or password"
	default:
		http.SetCookie(w, &http.Cookie{
			Name: sessionCookie, Value: s.sessions.start(page.Username.Value), Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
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
