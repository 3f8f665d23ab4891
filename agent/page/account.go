package page

import (
	"slices"
	"strings"

	"testhand/shared/action"
)

// SignInForm is the parts of an ordinary sign-in screen. Any of them may be missing.
type SignInForm struct {
	Form, Username, Password, Code, Submit *Node
}

// IsSignIn reports whether a name means signing in.
func IsSignIn(name string) bool {
	return slices.Contains([]string{"login", "signin", "logon", "signon"}, Key(name))
}

func isSignOut(name string) bool {
	return slices.Contains([]string{"logout", "signout", "logoff", "signoff"}, Key(name))
}

func (n *Node) isAbout(words ...string) bool {
	name := strings.ToLower(n.Name())
	return n.mentions(words...) || slices.ContainsFunc(words, func(w string) bool { return strings.Contains(name, w) })
}

// SignInForm finds the fields of a sign-in screen.
func (v View) SignInForm() SignInForm {
	fields := v.Root.All(func(n *Node) bool { return seen(n) && n.Tag == "input" && n.TakesText() && !n.Is(Disabled|ReadOnly) })
	formOf := func(n *Node) *Node {
		if form := n.Closest(func(above *Node) bool { return above.hasRole("form", "dialog") }); form != nil {
			return form
		}
		return v.Root
	}
	var s SignInForm
	passwords := filter(fields, func(n *Node) bool {
		// Two password fields make a form for signing up or for changing one.
		return n.Is(Secret) && len(filter(fields, func(other *Node) bool { return other.Is(Secret) && formOf(other) == formOf(n) })) == 1
	})
	passwords = prefer(passwords, func(n *Node) bool {
		return formOf(n).any(func(b *Node) bool { return b.Role == "button" && IsSignIn(b.Name()) })
	})
	isUser := func(n *Node) bool {
		return n.Type == "email" || n.isAbout("user", "email", "e-mail", "login", "account", "identifier")
	}
	codes := filter(fields, func(n *Node) bool {
		return n.isAbout("otp", "totp", "code", "token", "authenticator") && !n.isAbout("postal", "zip", "promo")
	})
	var last *Node
	switch users := filter(fields, isUser); {
	case len(passwords) == 1 && !slices.Contains(codes, passwords[0]):
		s.Password, last = passwords[0], passwords[0]
		before := filter(fields, func(n *Node) bool { return n.index < last.index && formOf(n) == formOf(last) && n.Type != "search" })
		if before = prefer(before, isUser); len(before) > 0 {
			s.Username = before[len(before)-1]
		}
		if codes = filter(codes, func(n *Node) bool { return n.index > last.index && formOf(n) == formOf(last) }); len(codes) > 0 {
			s.Code = codes[0]
		}
	case len(codes) > 0:
		s.Code, last = codes[0], codes[0]
	case len(users) == 1:
		s.Username, last = users[0], users[0]
	default:
		return s
	}
	s.Form = formOf(last)
	buttons := s.Form.All(func(n *Node) bool { return seen(n) && n.Role == "button" && n.index > last.index })
	for _, fits := range []func(*Node) bool{
		func(n *Node) bool { return IsSignIn(n.Name()) },
		func(n *Node) bool {
			return slices.Contains([]string{"next", "continue", "submit", "verify", "confirm"}, Key(n.Name()))
		},
		func(n *Node) bool { return n.Type == "submit" && (s.Password != nil || s.Code != nil) },
	} {
		if i := slices.IndexFunc(buttons, fits); i >= 0 {
			s.Submit = buttons[i]
			break
		}
	}
	if s.Submit == nil && s.Password == nil && s.Code == nil {
		return SignInForm{} // A lone email field may as well be a newsletter's.
	}
	return s
}

// SignInLink returns the control that leads to the sign-in screen, or nil.
func (v View) SignInLink() *Node { return v.controlCalled(IsSignIn) }

// SignOutLink returns the control that signs out, or nil.
func (v View) SignOutLink() *Node { return v.controlCalled(isSignOut) }

func (v View) controlCalled(is func(string) bool) *Node {
	for n := range v.Root.Elements() {
		if seen(n) && n.isPressable() && is(n.Name()) {
			return n
		}
	}
	return nil
}

func (v View) signedIn(c action.Check) Finding {
	out, form := v.SignOutLink(), v.SignInForm()
	switch in := v.SignInLink(); {
	case out != nil && in == nil && form.Password == nil:
		return decided(!c.Not, out, out.String()+" is shown")
	case out == nil && in != nil:
		return decided(c.Not, in, in.String()+" is shown")
	}
	return undecided(nil, "the page shows no sure sign of whether anyone is signed in")
}

// Complaint returns the error that the page shows, or "".
func (v View) Complaint() string {
	for _, kind := range []action.Kind{action.Warning, action.Message} {
		if messages := v.messages(kind); len(messages) > 0 {
			return messages[0].Text()
		}
	}
	return ""
}

// CookieButton returns the button that closes the cookie banner that a node is part of, or nil.
// It gives the least consent that it can.
func CookieButton(cover *Node) *Node {
	banner := cover.Closest(func(n *Node) bool { return n.Is(Floating) || n.isDialog() })
	if banner != nil && !banner.hasText() {
		// A backdrop stands beside its banner.
		others := cover.snapshot.Root.All(func(n *Node) bool { return (n.Is(Floating) || n.isDialog()) && n.aboutCookies() })
		if len(others) > 0 {
			banner = others[0]
		}
	}
	if banner == nil || !banner.aboutCookies() {
		return nil
	}
	return banner.Button("reject all", "reject", "decline", "only necessary", "necessary only", "close", "×", "dismiss", "got it", "ok", "i understand",
		"accept", "accept all", "accept cookies", "accept all cookies", "allow all", "agree", "i agree")
}

// Button returns the node's control with the first of the names that one has, or nil.
func (n *Node) Button(names ...string) *Node {
	controls := n.All(func(inner *Node) bool { return seen(inner) && inner.IsControl() && !inner.IsField() })
	for _, name := range names {
		if found := named(controls, name); len(found) > 0 {
			return found[0]
		}
	}
	return nil
}
