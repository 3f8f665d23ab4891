package explore

import (
	"slices"
	"strings"
	"unicode"
)

// effect is a set of things that a request or a control may do to an app.
type effect uint

const (
	creates effect = 1 << iota
	edits
	deletes
	buys
	bills
	secures
	messages
	signsIn
	signsUp
	signsOut
	unclear
)

// vocabulary says what each word is a sign of. Two words in a row count as one too: "log out" is "logout".
var vocabulary = func() map[string]effect {
	table := map[string]effect{}
	for e, list := range map[effect]string{
		creates: "add create new insert addtocart addtobasket",
		edits: "edit update change modify rename move toggle set unset patch replace revert restore approve reject publish unpublish " +
			"enable disable activate deactivate archive unarchive assign merge mark increase decrease increment decrement " +
			"install upgrade deploy restart reset reindex settings preferences",
		deletes:  "delete del remove rm destroy purge trash wipe erase drop discard clear empty truncate flush uninstall cancel unsubscribe",
		buys:     "checkout purchase buy pay order orders placeorder donate",
		bills:    "billing payment payments subscription subscriptions subscribe invoice invoices refund payout transfer withdraw",
		secures:  "password passwords passwd pwd 2fa mfa totp apikey apikeys token tokens permission permissions role roles acl revoke user users group groups security impersonate",
		messages: "send resend invite invites invitation invitations mail email emails sms message messages contact notify share newsletter feedback",
		signsIn:  "login signin logon signon session sessions auth authenticate",
		signsUp:  "signup register registration join",
		signsOut: "logout signout logoff signoff",
	} {
		for word := range strings.FieldsSeq(list) {
			table[word] = e
		}
	}
	return table
}()

// wordsOf splits a name such as "removeItem", "remove_item" or "Remove item".
func wordsOf(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			r = ' '
		case unicode.IsUpper(r) && unicode.IsLower(previous):
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.Fields(spaced.String())
}

// meaning is what any of a text's words is a sign of.
func meaning(text string) (e effect) {
	words := wordsOf(text)
	for i, word := range words {
		e |= vocabulary[word] | vocabulary[strings.Join(words[i:min(i+2, len(words))], "")]
		// Names in addresses are often run together: "deleteall", "bulkdelete".
		for _, stem := range []string{"delete", "remove", "destroy"} {
			if strings.Contains(word, stem) && !strings.HasSuffix(word, stem+"d") {
				e |= deletes
			}
		}
	}
	return e
}

// command is what a name would do if it is an order, such as "Delete" or "remove-item", and no title that has such a word in it.
func command(text string) effect {
	words := wordsOf(text)
	if len(words) > 3 {
		words = words[:2]
	}
	return meaning(strings.Join(words, " "))
}

func hasWord(text string, wanted ...string) bool {
	return slices.ContainsFunc(wordsOf(text), func(word string) bool { return slices.Contains(wanted, word) })
}
