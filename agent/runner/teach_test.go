package runner_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"testhand/agent/runner"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

func orderForm(wrapper, greeting string) site {
	return site{"/": inRows + wrapper + fmt.Sprintf(`<input aria-label=Name><input aria-label=Note>
		<select aria-label=Size><option>Small<option disabled>Medium<option>Large</select><label><input type=checkbox>Gift</label><input type=date aria-label=Day>
		<button onclick="$('p').textContent = ['%s', ...[...document.querySelectorAll('input,select')].map((f) => f.type == 'checkbox' ? f.checked : f.value)].join(' ')">Order</button><p>`, greeting)}
}

func TestTaughtStepRunsAloneAndFailsWhenTheAppIsWrong(t *testing.T) {
	order := func(app site, customer string) testcase.Case {
		c := caseOf(app.serve(t), `Put in the usual order => "Thanks <<customer>> да 東京 Large true 2030-05-06" is shown`)
		c.Parameters["customer"] = customer
		return c
	}
	p := attend(t, order(orderForm("", "Thanks"), "Bo Berg"), setup{})
	p.asked(1, protocol.AskAction)
	p.take()
	p.click(0)
	p.write("Bo Berx")
	p.press("Backspace")
	p.write("g")
	p.press("Tab")
	p.write("да ")
	p.send(protocol.Command{Do: protocol.DoText, Text: "東京"})
	p.click(2)
	list := p.await("the list", func(s protocol.ControlState) bool { return s.Picker != nil }).Picker
	if asJSON(list.Options) != `[{"label":"Small","selected":true},{"label":"Medium","disabled":true},{"label":"Large"}]`+"\n" {
		t.Errorf("the list is %s", asJSON(list))
	}
	p.send(protocol.Command{Do: protocol.DoChoose, Index: 2})
	p.click(3)
	p.click(4)
	p.send(protocol.Command{Do: protocol.DoChoose, Text: "2030-05-06"})
	p.click(5)
	r := p.handBack()
	traced(t, r, `Ann typed <<customer>> into the "Name" field`, `Ann typed into the "Note" field`, `Ann chose "Large"`, `Ann clicked the "Order" button`)
	later := p.approved()
	alone := later.Run(t.Context(), order(orderForm("<h1>New look</h1><hr>", "Thanks"), "Cy Dahl"))
	if want(t, alone, run.Passed, 0); alone.Assisted || alone.Steps[0].DecidedBy != run.ByRecipe {
		t.Errorf("assisted: %t, decided by %s", alone.Assisted, alone.Steps[0].DecidedBy)
	}
	want(t, later.Run(t.Context(), order(orderForm("", "Sorry"), "Cy Dahl")), run.Failed, 1)
}

func TestWhatAPersonDoesIsReplayed(t *testing.T) {
	const done = `document.body.append('All done')`
	other := site{"/": inRows + `<input aria-label=City onkeydown="if (event.key == 'Enter') parent.postMessage(this.value, '*')">`}.serve(t)
	for name, test := range map[string]struct {
		app site
		act func(*person)
	}{
		"in a frame of another site": {
			site{"/": inRows + `<p>Top</p><iframe src="` + strings.Replace(other, "127.0.0.1", "localhost", 1) + `"></iframe><script>onmessage = (e) => e.data == 'Oslo' && ` + done + `</script>`},
			func(p *person) { p.click(1); p.write("Oslo"); p.press("Enter") },
		},
		"in a popup": {
			site{"/": inRows + `<button onclick="window.open('/popup')">Pick</button>`, "/popup": inRows + `<button onclick="opener.` + done + `">Use</button><script>onload = () => alert('Ready')</script>`},
			func(p *person) {
				p.click(0)
				p.await("the popup", func(s protocol.ControlState) bool { return s.Tabs == 2 && s.Dialog != nil })
				p.do(protocol.DoAccept)
				p.click(0)
				p.do(protocol.DoCloseTab)
			},
		},
		"a prompt": {
			site{"/": inRows + `<button onclick="prompt('New name?', 'Old') == 'Fresh' && ` + done + `">Rename</button>`},
			func(p *person) {
				p.click(0)
				p.await("the dialog", func(s protocol.ControlState) bool { return s.Dialog != nil && s.Dialog.Message == "New name?" })
				p.send(protocol.Command{Do: protocol.DoAccept, Text: "Fresh"})
			},
		},
		"a menu under the pointer": {
			site{"/": inRows + `<style>li{display:none;height:40px} ul:hover li{display:block} ul{padding:0} ul>a{display:block;height:40px}</style><ul><a href=#>More</a><li><button style="height:40px;width:99px" onclick="` + done + `">Archive</button></ul>`},
			func(p *person) { p.send(at(protocol.DoMove, 0)); p.click(1) },
		},
		"a double click": {
			site{"/": inRows + `<p ondblclick="` + done + `">Report</p>`},
			func(p *person) {
				p.click(0)
				for _, c := range []protocol.Command{at(protocol.DoDown, 0), at(protocol.DoUp, 0)} {
					c.Clicks = 2
					p.send(c)
				}
			},
		},
		"a native drag": {
			site{"/": inRows + `<p draggable=true ondragstart="event.dataTransfer.setData('text', 'x')">Card</p><hr><hr><h2 ondragover="event.preventDefault()" ondrop="` + done + `">Finished</h2>`},
			func(p *person) {
				p.send(at(protocol.DoMove, 0))
				p.send(at(protocol.DoDown, 0))
				for row := range 4 {
					p.send(at(protocol.DoMove, row))
				}
				p.send(at(protocol.DoUp, 3))
			},
		},
		"an attachment": {
			site{"/": inRows + `<button onclick="$('input').click()">Attach</button><input type=file hidden style="display:none" onchange="this.files[0].name == 'cv.txt' && ` + done + `">`},
			func(p *person) {
				p.click(0)
				p.await("the file dialog", func(s protocol.ControlState) bool { return s.Picker != nil && s.Picker.Kind == "file" })
				p.send(protocol.Command{Do: protocol.DoAttach, Name: "other.txt"})
				p.noticed("not among the case's attachments")
				p.send(protocol.Command{Do: protocol.DoAttach, Name: "cv.txt"})
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c, dir := caseOf(test.app.serve(t), `Do the usual => "All done" is shown`), t.TempDir()
			c.Attachments, c.Source.File = []string{"cv.txt"}, filepath.Join(dir, "cases.csv")
			for _, file := range []string{"cv.txt", "other.txt"} {
				if err := os.WriteFile(filepath.Join(dir, file), []byte("text"), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			p := attend(t, c, setup{})
			p.asked(1, protocol.AskAction)
			p.take()
			test.act(p)
			p.handBack()
			t.Log(p.taught())
			want(t, p.approved().Run(t.Context(), c), run.Passed, 0)
		})
	}
}

func TestWhatCannotBeReplayedIsNotProposed(t *testing.T) {
	const done = `document.body.append('All done')`
	for why, test := range map[string]struct {
		page string
		act  func(*person)
	}{
		"what a canvas shows":             {`<canvas onclick="` + done + `"></canvas>`, func(p *person) { p.click(0) }},
		"keys were typed outside":         {`<p>Game</p><script>onkeydown = (e) => e.key == 'z' && ` + done + `</script>`, func(p *person) { p.write("xyz") }},
		`the text for the "Parcel" field`: {`<input aria-label=Parcel oninput="this.value == 'K-4711' && ` + done + `"><p>Type K-4711</p>`, func(p *person) { p.click(0); p.write("K-4711") }},
	} {
		t.Run(why, func(t *testing.T) {
			p := attend(t, caseOf(site{"/": inRows + test.page}.serve(t), `Do the usual => "All done" is shown`), setup{})
			p.asked(1, protocol.AskAction)
			p.take()
			test.act(p)
			p.handBack()
			p.taughtNothing(why)
		})
	}
}

const echoingForm = inRows + `<input aria-label=User><input aria-label=Password type=password oninput="console.error(this.value)">
	<button onclick="$('p').textContent = 'Welcome ' + $('input').value + ' with ' + $('[type=password]').value">Go</button><p style="font:20px monospace"></p>`

func TestTypeCredentialKeepsEveryRule(t *testing.T) {
	stranger := site{"/": inRows + `<input type=password aria-label=Other>`}.serve(t)
	app := site{"/": echoingForm + `<iframe src="` + stranger + `"></iframe>`}.serve(t)
	accounts := func(password string) func(*runner.Config) {
		return withCredentials("SHOP_USERNAME=bo", "SHOP_PASSWORD="+password, "BANK_USERNAME=cy", "BANK_PASSWORD=bank-secret")
	}
	c := caseOf(app, `Prove to the app that you are <<credential:shop>> somehow => "Welcome bo" is shown`)
	p := attend(t, c, setup{options: []func(*runner.Config){accounts("first-secret")}})
	p.asked(1, protocol.AskAction)
	if offers := asJSON(p.take().Credentials); offers != `[{"name":"shop","fields":["username","password"]}]`+"\n" {
		t.Errorf("offered %s", offers)
	}
	credential := func(name, field string) {
		p.send(protocol.Command{Do: protocol.DoCredential, Name: name, Field: field})
	}
	p.click(0)
	credential("shop", "password")
	p.noticed("is not a password field")
	credential("bank", "username")
	p.noticed("no such credential")
	credential("shop", "username")
	p.click(4)
	credential("shop", "password")
	p.noticed("the credential is for")
	p.click(1)
	credential("shop", "password")
	p.click(2)
	r := p.handBack()
	if all := asJSON([]any{r, p.states}) + p.taught(); strings.Contains(all, "first-secret") || !strings.Contains(p.taught(), "<<credential:shop.password>>") {
		t.Errorf("the run gave out %s", all)
	}
	want(t, p.approved(accounts("second-secret")).Run(t.Context(), c), run.Passed, 0)
}

func TestTypedPasswordIsASecretFromThenOn(t *testing.T) {
	app := site{"/": echoingForm}.serve(t)
	var pictures [][]byte
	for _, password := range []string{"qzjx-wombat-71", "kvfy-numbat-52"} {
		p := attend(t, caseOf(app, `Do the usual => "Welcome" is shown`), setup{})
		p.asked(1, protocol.AskAction)
		p.take()
		p.click(1)
		p.write(password)
		p.send(protocol.Command{Do: protocol.DoKeyDown, Key: "c", Code: "KeyC", Modifiers: 2})
		p.noticed("cannot be copied")
		p.click(2)
		r := p.handBack()
		p.taughtNothing("a password was typed by hand")
		if all := asJSON([]any{r, p.states}); strings.Contains(all, password[:4]) || !strings.Contains(all, "with <<typed password>>") {
			t.Errorf("the run gave out %s", all)
		}
		pictures = append(pictures, p.bench.pictures[r.Steps[0].Screenshot])
	}
	if len(pictures[0]) == 0 || !bytes.Equal(pictures[0], pictures[1]) {
		t.Error("the screenshots tell the two passwords apart")
	}
}
