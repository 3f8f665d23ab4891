package runner_test

import (
	"net/http"
	"net/smtp"
	"strings"
	"testing"

	"testhand/agent/runner"
	"testhand/shared/mailbox"
	"testhand/shared/run"
)

func TestMail(t *testing.T) {
	box := mailbox.NewMemory("")
	server, err := mailbox.Listen("127.0.0.1:0", box)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	const form = `<form action="/send"><label>Email <input name="to"></label><button>Send</button></form>`
	sending := func(body string) site {
		return site{"/confirm": `<h1>Confirmed</h1>`, "/send": func(w http.ResponseWriter, r *http.Request) {
			text := "Subject: Welcome aboard\r\nContent-Type: text/html\r\n\r\n" + strings.ReplaceAll(body, "APP", "http://"+r.Host)
			if err := smtp.SendMail(server.Address(), nil, "app@shop.test", []string{r.FormValue("to")}, []byte(text)); err != nil {
				t.Error(err)
			}
			answer(`<h1>Sent</h1><button>Again</button><label>Code <input></label>`)(w, r)
		}}
	}
	const send, open = `Type <<mailbox>> into Email and click "Send"`, `Open the link in the latest email => "Confirmed" is shown`
	welcome := sending(`<a href="APP/">Shop</a> Your code is <b>481516</b>. <a href="APP/confirm?t=1&amp;u=2">Confirm</a> <a href="APP/unsubscribe">Stop</a> 2030`)
	two := sending(`<a href="APP/help">Help</a> <a href="APP/confirm">Confirm</a>`)
	play(t, []scenario{
		{name: "a link and a code", html: form, site: welcome, says: "/confirm?t=1&u=2", steps: steps{
			send + ` => An email is received and the subject of the email is "Welcome aboard"`, `=> The latest email contains "Your code"`,
			`Note the code in the latest email as <<code>>`, open + ` and the latest email contains <<code>>`,
		}},
		{name: "a named link", html: form, site: two, steps: steps{send, `Click "Confirm" in the latest email => "Confirmed" is shown`}},
		{name: "two links", html: form, site: two, steps: steps{send, open}, verdict: run.Blocked, says: "2 links"},
		{name: "a link elsewhere", html: form, site: sending(server.Address() + " http://" + server.Address() + "/confirm"), steps: steps{send, open}, verdict: run.Blocked, says: "not the app's"},
		{name: "another text", html: form, site: welcome, steps: steps{send + ` => The latest email contains "Goodbye"`}, verdict: run.Failed},
		{name: "an earlier email is no new one", html: form, site: welcome, steps: steps{send, `Click "Again" => An email is received`}, verdict: run.Failed},
		{name: "an email that should not come", html: form, site: welcome, steps: steps{send + ` => No email is received`}, verdict: run.Failed},
		{name: "no email", html: form, steps: steps{`Type <<mailbox>> into Email => No email is received`, open}, verdict: run.Failed, says: "No email came"},
		{name: "no address", html: form, steps: steps{open}, verdict: run.Blocked, says: "give the app <<mailbox>>"},
	}, func(c *runner.Config) { c.Mailbox = box })
}

func TestMailboxIsOffUntilSet(t *testing.T) {
	if r := newBench(t).run(t, site{}, `Type <<mailbox>> into Email => "Sent" is shown`); r.Verdict != run.Blocked || r.Code != run.MissingValue {
		t.Errorf("got %+v", r.Outcome)
	}
}
