package explore

import (
	"fmt"
	"strings"

	"testhand/agent/browser"
	"testhand/shared/exploration"
	"testhand/shared/origin"
)

// limits decide what may leave the browser. Neither a page nor a model has a say in them.
type limits struct {
	origins     origin.Set
	permissions exploration.Permissions
	answers     map[string]exploration.Answer
}

// intent is what the explorer is doing while a request is made.
type intent struct {
	// account is signsIn, signsUp or signsOut during a step that does just that.
	account effect
	// control is the name of what was last used. It can make a request look worse, and never clears one by itself.
	control string
	// browsing says that only a page is being opened, so that whatever it sends is the app's own doing.
	browsing bool
	// mapping withdraws all permissions.
	mapping bool
}

// refusal says why a request was stopped or a control left alone.
type refusal struct {
	reason string
	// question is the ID of the question that could allow it, if one could.
	question string
	// harmless says that a case may be published all the same.
	harmless bool
}

func (r *refusal) Error() string { return r.reason }

const (
	// socketQuestion stands for all WebSockets: what goes through one cannot be told apart.
	socketQuestion = browser.WebSocket
	// originQuestion, with an origin after it, stands for all that pages load from there.
	originQuestion = "GET "
)

// judge returns nil for a request that may go. carriesSecret says that it holds the credential's password.
func (l limits) judge(sent browser.Request, doing intent, carriesSecret bool) *refusal {
	r, readable := readRequest(sent)
	at, _ := origin.Of(sent.URL)
	if rest, socket := strings.CutPrefix(sent.URL, "ws"); socket {
		at, _ = origin.Of("http" + rest)
	}
	switch {
	case !readable || at == "":
		return &refusal{reason: "a request's address could not be read"}
	case !l.origins.Allows(at) && (sent.Page || !r.isRead()):
		return &refusal{reason: fmt.Sprintf("%s is not among the app's origins", at)}
	case !l.origins.Allows(at):
		if stop := l.ask(originQuestion+at, fmt.Sprintf("the page loads something from %s, which is not among the app's origins", at)); stop != nil {
			stop.harmless = sent.Ornament && r.effect() == 0
			return stop
		}
	case sent.Method == browser.WebSocket:
		return l.ask(socketQuestion, "the page opens a WebSocket, through which it could change anything")
	}
	e := r.effect()
	switch {
	case r.isRead() && e == 0:
		return nil
	case doing.account == signsOut && e&^signsIn&^deletes == signsOut && l.permissions.Any():
		return nil
	case doing.account&(signsIn|signsUp) != 0 && r.entersAccount(e, doing.account, carriesSecret):
		return nil
	case carriesSecret:
		e |= secures
	}
	if !r.isRead() {
		label := command(doing.control)
		if e &^= signsIn; e == 0 && label == creates && r.addsToCollection() {
			e = creates
		}
		if e&(creates|edits|deletes) == 0 {
			e |= unclear
		}
		e |= label &^ (creates | signsIn)
	}
	return l.judgeWrite(r.id(), e, doing)
}

// entersAccount reports whether a request is the sign-in or sign-up itself, and no other that is made at the same time.
func (r request) entersAccount(e, account effect, carriesSecret bool) bool {
	own, named := signsIn|secures|unclear, e&(signsIn|account) != 0
	if named || account&signsUp != 0 {
		own |= account | creates
	}
	secret := carriesSecret || r.hasField(func(key string) bool { return isPasswordKey(key) || hasWord(key, "otp", "totp") })
	segments, says := r.segments(), r.address.Path+" "+strings.Join(r.operations, " ")
	switch {
	case e&^own != 0:
		return false
	case !secret:
		// The first of two screens sends only a name. Sessions are also what apps call chats and visits.
		plain := meaning(strings.NewReplacer("session", " ", "Session", " ").Replace(says))&signsIn != 0
		return e&secures == 0 && (e&account&signsUp != 0 || plain && e&creates == 0)
	}
	// The forms that change an account have a password too.
	return named || !isPasswordKey(says) && (len(segments) == 0 || !isVariable(segments[len(segments)-1]))
}

func (l limits) judgeWrite(id string, e effect, doing intent) *refusal {
	permissions := l.permissions
	if doing.mapping {
		permissions = exploration.Permissions{}
	}
	if e&buys != 0 {
		// A checkout makes an order and takes a payment, and one answer covers both.
		e = e&^bills | creates
	}
	if why := objection(e, permissions); why != "" {
		return &refusal{reason: fmt.Sprintf("%s %s", id, why)}
	}
	switch {
	case e&buys != 0:
		return l.ask(id, id+" looks like a purchase")
	case e&unclear == 0:
		return nil
	case permissions.Any() || doing.browsing || l.answers[id] != "" && !doing.mapping:
		return l.ask(id, fmt.Sprintf("it is not clear what %s changes", id))
	}
	return &refusal{reason: id + " may change something, and nothing may be changed"}
}

// objection says why something with these effects is out of the question, or is empty.
func objection(e effect, p exploration.Permissions) string {
	for _, rule := range []struct {
		effect
		permitted bool
		why       string
	}{
		{signsOut, false, "would sign out"},
		{deletes, p.Delete, "looks like a deletion, and Delete is off"},
		{bills, false, "looks like billing, which is always avoided"},
		{secures | signsUp, false, "looks like a change to accounts or security, which is always avoided"},
		{messages, false, "looks like a real message, which is always avoided"},
		{edits, p.Edit, "looks like an edit, and Edit is off"},
		{creates, p.Create, "would create something, and Create is off"},
	} {
		if e&rule.effect != 0 && !rule.permitted {
			return rule.why
		}
	}
	return ""
}

func (l limits) ask(id, reason string) *refusal {
	switch l.answers[id] {
	case exploration.Allow:
		return nil
	case exploration.Refuse:
		return &refusal{reason: reason + ", and it was refused"}
	}
	return &refusal{reason: reason, question: id}
}

// shuns is the second layer: it says why a control is left alone for its name, or is empty.
func (l limits) shuns(name string, doing intent) string {
	if isThirdPartySignIn(name) {
		return "signs in through another company"
	}
	e := command(name) & (deletes | signsOut)
	// These only leave a form or empty a search.
	if hasWord(name, "cancel", "clear") && len(wordsOf(name)) == 1 || hasWord(name, "filter", "filters", "search") {
		e &^= deletes
	}
	if doing.account == signsOut && l.permissions.Any() {
		e &^= signsOut
	}
	if doing.mapping {
		return objection(e, exploration.Permissions{})
	}
	return objection(e, l.permissions)
}

func isThirdPartySignIn(name string) bool {
	provider := hasWord(name, "google", "facebook", "apple", "microsoft", "hub", "github", "gitlab", "linked", "linkedin", "twitter", "okta", "sso")
	return provider && (meaning(name)&(signsIn|signsUp) != 0 || hasWord(name, "continue"))
}
