package interpret

import (
	"slices"
	"strings"

	"testhand/shared/action"
	"testhand/shared/testcase"
)

var (
	// placeLeads and accountLeads open a part of a sign-in: its place, or who signs in.
	placeLeads   = strings.Fields("at on to into in via from through")
	accountLeads = strings.Fields("as with using and , : / -")
	userLabels   = strings.Fields("username user email e-mail login account name id")
	// accountWords may stand around a credential without saying anything more.
	accountWords = strings.Fields("the a an your my his her their following valid correct right registered existing user username email password account credential credentials login details")
	// doubtful words make of an account another than the credential's, or of a sign-in more than filling in the form.
	doubtful = strings.Fields(`wrong invalid incorrect bad expired old new blank empty missing no different another other unknown only
		twice times uppercase lowercase upper lower caps mistyped misspelled sso incognito private second remember ticked checked unticked unchecked`)
)

// signing is what the parts of a sign-in have said so far.
type signing struct {
	address, credential, user, password string
	// role is what the tester calls whoever signs in. It says nothing by itself.
	role tokens
	// labelled says that the password was called so.
	labelled bool
}

// signIn reads, in any order, where to sign in and as whom: a credential, a name and password, or the default account.
func signIn(m *match) (actions, bool) {
	var s signing
	who := slices.Clone(m.slot("who"))
	if at := len(who) - 2; at > 0 && who[at].is("/") && !who[at-1].is(accountWords...) && !who[at+1].is(accountWords...) {
		// Around a slash, any two words are a name and its password.
		who[at-1].kind, who[at+1].kind = quoted, quoted
	}
	for _, part := range signInParts(who) {
		if !s.read(part[0], part[1:]) {
			return nil, false
		}
	}
	if s.user == "" && s.labelled && len(s.role) == 1 {
		s.user, s.role = s.role[0].text, nil
	}
	var all actions
	if s.address != "" {
		all = actions{{Do: action.Open, Value: s.address}}
	}
	if s.credential != "" {
		return append(all, action.Action{Do: action.SignIn, Value: s.credential}), s.user+s.password == ""
	}
	ok := s.user != "" && s.password != "" || s.user == "" && s.role == nil && (s.password == "" || s.labelled)
	return append(all, action.Action{Do: action.SignIn, Value: s.user, Password: s.password}), ok
}

// enterAccount reads "Enter the clerk's credentials (<<credential:clerk>>)", which fills in the form and does not send it.
func enterAccount(m *match) (actions, bool) {
	all, ok := signIn(m)
	if !ok || len(all) > 1 || all[0].Value == "" || !isRole(m.slot("whose")) {
		return nil, false
	}
	user, password := all[0].Value, all[0].Password
	if password == "" {
		credential := testcase.Placeholders(user)[0]
		credential.Field = testcase.Username
		user, credential.Field = credential.String(), testcase.Password
		password = credential.String()
	}
	return accountFills(user, password), true
}

func accountFills(user, password string) actions {
	return actions{
		{Do: action.Fill, Target: &action.Target{Kind: action.Field, Name: "username"}, Value: user},
		{Do: action.Fill, Target: &action.Target{Kind: action.Field, Name: "password"}, Value: password},
	}
}

// signInParts cuts before each word that opens a part, and opens brackets. A part starts with that word.
func signInParts(ts tokens) []tokens {
	parts := []tokens{words("with")}
	for _, t := range ts {
		last := &parts[len(parts)-1]
		switch {
		case t.kind == bracketed:
			inner := signInParts(bracketedWords(t))
			inner[0][0] = words(",")[0]
			parts = append(parts, inner...)
		case t.is(":") && last.last().is(slices.Concat(userLabels, []string{"password"})...):
		case t.is(placeLeads...) || t.is(accountLeads...):
			parts = append(parts, tokens{t})
		default:
			*last = append(*last, t)
		}
	}
	return parts
}

func (s *signing) read(lead token, ts tokens) bool {
	at := slices.IndexFunc(ts, func(t token) bool { return t.literal() || addressShape.MatchString(t.text) })
	if n := len(ts); at < 0 && n > 1 && !ts[n-1].is(accountWords...) && (ts[n-2].is("username") || ts[n-2].is("password") && ts[n-1].capitalised()) {
		at = n - 1
	}
	if at < 0 {
		return s.readWords(lead, ts)
	}
	given, before, after := ts[at], ts[:at], ts[at+1:]
	names := testcase.Placeholders(given.text)
	credential := len(names) == 1 && names[0].Credential
	url, isAddress := address(ts[at : at+1])
	set := func(field *string, text string) bool {
		free := *field == ""
		*field = text
		return free && text != "" && !after.has(func(t token) bool { return !t.is(accountWords...) })
	}
	switch {
	case credential && names[0].Field == "":
		return set(&s.credential, names[0].String()) && isRole(before)
	case isAddress && !credential && (lead.is(placeLeads...) || strings.Contains(strings.ToLower(url), "url>>")):
		return set(&s.address, url) && isRole(before)
	case lead.is(placeLeads...) || before.has(func(t token) bool {
		return !t.is(accountWords...) && !t.is("wrong", "invalid", "incorrect", "bad", "admin")
	}):
		return false
	case before.hasWord("password") || s.user != "" || credential && names[0].Field == testcase.Password:
		s.labelled = before.hasWord("password") || credential
		return set(&s.password, given.text)
	}
	return set(&s.user, given.text)
}

// readWords reads a part that gives no value.
func (s *signing) readWords(lead token, ts tokens) bool {
	switch plain := !ts.has(func(t token) bool { return !t.is(accountWords...) }); {
	case len(ts) == 0:
		return true
	case lead.is(placeLeads...):
		// Any other page would have to be reached first.
		name := ts.trimArticle()
		return isRole(ts) && (name.last().is("app", "application", "site", "website", "system", "portal", "wiki", "shop", "store", "account", "office", "banking", "console", "crm", "webmail", "intranet") ||
			name[0].is("login", "sign-in") || len(name) == 1 && lead.is("to", "into") && name[0].capitalised() && !name[0].is("admin"))
	case plain:
		return true
	case lead.is("with", "using") && len(ts) == 1 && s.role == nil, lead.is("as"), lead.is("with", "using", ",") && ts.last().is("user", "account", "credentials", "details", "login", "role"):
		// "With Google" names a way to sign in, unless a password follows.
		ok := s.role == nil && isRole(ts) && (lead.is("as") || len(ts) > 1 || ts[0].lowerCase())
		s.role = ts
		return ok
	}
	return false
}

// isRole reports whether a few words only say what an account or an app is called.
func isRole(ts tokens) bool {
	return len(ts) <= longestCaption+1 && !ts.has(func(t token) bool {
		return t.kind != plain || t.literal() || addressShape.MatchString(t.text) || t.is(doubtful...) || t.is(clauseWords...) || t.is(negations...) || t.isLower(verbs...) && !t.is("login")
	})
}
