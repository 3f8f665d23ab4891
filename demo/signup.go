package demo

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net/http"
	"net/mail"
	"net/smtp"
	"strings"
	"sync"
)

const (
	minPasswordBytes = 8
	maxAccounts      = 10_000
	sender           = "shop@larkspur.test"
)

// account is one that was made by signing up. Its user name is its email address.
type account struct {
	password, token string
	verified        bool
}

type accountStore struct {
	sync.Mutex
	byEmail map[string]*account
}

// add returns the token that verifies a new account, or "" if the address is taken or the shop is full.
func (s *accountStore) add(email, password string) (token string) {
	s.Lock()
	defer s.Unlock()
	if s.byEmail == nil {
		s.byEmail = map[string]*account{}
	}
	if known := s.byEmail[email]; known != nil && known.verified || len(s.byEmail) >= maxAccounts {
		return ""
	}
	s.byEmail[email] = &account{password: password, token: rand.Text()}
	return s.byEmail[email].token
}

func (s *accountStore) verify(token string) bool {
	s.Lock()
	defer s.Unlock()
	for _, a := range s.byEmail {
		if same(a.token, token) {
			a.verified = true
			return true
		}
	}
	return false
}

func (s *accountStore) admits(email, password string) bool {
	s.Lock()
	defer s.Unlock()
	a := s.byEmail[strings.ToLower(email)]
	return a != nil && a.verified && same(a.password, password)
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

type signUpPage struct{ Email, Password field }

func newSignUpPage(r *http.Request) signUpPage {
	return signUpPage{readField(r, "email", "Email"), field{Name: "password", Label: "Password", Type: "password"}}
}

func (s *Shop) showSignUp(w http.ResponseWriter, r *http.Request) {
	s.render(visit{w: w, r: r}, "signup", "Sign up", newSignUpPage(r))
}

func (s *Shop) signUp(w http.ResponseWriter, r *http.Request) {
	v, page, password := visit{w: w, r: r}, newSignUpPage(r), r.PostFormValue("password")
	email := strings.ToLower(page.Email.Value)
	if address, err := mail.ParseAddress(email); err != nil || address.Address != email {
		page.Email.Error = "Enter a valid email address"
	}
	if len(password) < minPasswordBytes {
		page.Password.Error = fmt.Sprintf("Use at least %d characters", minPasswordBytes)
	}
	if page.Email.Error == "" && page.Password.Error == "" {
		page.Email.Error = s.invite(email, password, r.Host)
	}
	if page.Email.Error != "" || page.Password.Error != "" {
		s.render(v, "signup", "Sign up", page)
		return
	}
	s.render(v, "notice", "Check your email", "We sent you a link. Open it to finish signing up.")
}

// invite makes an account and mails its link. It returns what went wrong, if anything.
func (s *Shop) invite(email, password, host string) string {
	token := s.accounts.add(email, password)
	if token == "" {
		return "This address cannot be used"
	}
	message := fmt.Sprintf("From: %s\r\nTo: %s\r\nSubject: Verify your email address\r\n\r\nOpen this link to finish signing up:\r\nhttp://%s/verify?token=%s\r\n", sender, email, host, token)
	if smtp.SendMail(s.config.SMTP, nil, sender, []string{email}, []byte(message)) != nil {
		return "No mail could be sent to this address"
	}
	return ""
}

func (s *Shop) verify(w http.ResponseWriter, r *http.Request) {
	if !s.accounts.verify(r.FormValue("token")) {
		s.render(visit{w: w, r: r}, "notice", "This link does not work", "Sign up again to get a new one.")
		return
	}
	s.render(visit{w: w, r: r}, "notice", "Your address is verified", "Your email address is your username.")
}
