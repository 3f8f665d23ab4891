package readiness

import (
	"slices"
	"strings"
	"unicode"

	"testhand/shared/action"
)

// outside lists what a browser cannot reach, by the phrases that give it away. "$" is the end of the clause.
var outside = []struct {
	what    string
	phrases []string
}{
	{"a mailbox", phrases(`inbox, mailbox, spam folder, received email, email is sent, email is received, email should be sent, email should be received,
		email sent to, receives an email, receive an email, confirmation email, verification email, reset email, link in the email, link from the email,
		open the email, check the email $, check your email $, check email $`)},
	{"a phone", phrases(`sms is, sms should, the sms $, an sms, via sms, by sms, text message is received, phone call, authenticator app`)},
	{"a database", phrases(`in the database, in database, from the database, query the database, check the database, in the db, in db, sql query, run the query`)},
	{"a tool for APIs or developers", phrases(`postman, curl, soapui, api request, api call, get request, post request, put request, delete request, http request,
		devtools, dev tools, developer tools, network tab, server log, server logs`)},
	{"the operating system", phrases(`command prompt, command line, in the terminal, open a terminal, task manager, file explorer,
		restart the server, restart the computer, reboot, disconnect the internet, disconnect the network, turn off wi fi, screen reader, in excel, in notepad`)},
}

// opinions leave it to the reader what the page should show.
var opinions = phrases(`correctly, properly, appropriately, accordingly, gracefully, smoothly, as expected, as intended, as designed,
	works $, work $, works fine, working fine, works well, looks good, looks fine, is ok $, is fine, user friendly, intuitive,
	proper, appropriate, acceptable, reasonable, is correct, are correct, be correct, no issues, without issues, without any issues`)

// phrases puts a space on each side of each, as plainWords does.
func phrases(list string) []string {
	all := strings.Split(list, ",")
	for i, phrase := range all {
		all[i] = " " + strings.TrimSpace(phrase) + " "
	}
	return all
}

// plainWords reduces a clause to its words outside double quotes, and reports whether it has a quotation or a number.
func plainWords(clause string) (words string, literal bool) {
	var text strings.Builder
	quoted := false
	for _, r := range strings.ReplaceAll(strings.ToLower(clause), "e-mail", "email") {
		switch {
		case r == '"' || r == '“' || r == '”':
			quoted, literal = !quoted, true
		case quoted:
		case unicode.IsLetter(r):
			text.WriteRune(r)
		default:
			literal = literal || unicode.IsDigit(r)
			text.WriteByte(' ')
		}
	}
	return " " + strings.Join(strings.Fields(text.String()), " ") + " $ ", literal
}

func hasAny(words string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(words, phrase) })
}

func outsideBrowser(words string) []Finding {
	for _, place := range outside {
		if hasAny(words, place.phrases) {
			return []Finding{{OutsideBrowser, "The step needs " + place.what + ".", "Keep what is outside the browser in a manual case"}}
		}
	}
	return nil
}

// actionWording looks only at loose readings: a click on "Inbox" is within the app.
func actionWording(a action.Action) []Finding {
	if !slices.Contains([]action.Verb{action.Unread, action.Look, action.LookOrTick, action.GoTo}, a.Do) || a.Target != nil && a.Target.Noun != "" {
		return nil
	}
	words, _ := plainWords(a.Clause)
	return outsideBrowser(words)
}

func checkWording(c action.Check) []Finding {
	if c.That != action.Unchecked {
		return nil
	}
	words, literal := plainWords(c.Clause)
	if findings := outsideBrowser(words); findings != nil || literal || !hasAny(words, opinions) {
		return findings
	}
	return []Finding{{Vague, action.Quote(c.Clause) + " is too vague to prove.", "Say what the page should show"}}
}
