package mailbox_test

import (
	"errors"
	"net/smtp"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
	"unicode/utf8"

	"testhand/shared/mailbox"
)

func TestOnlyItsOwnAddressesGetMailAndOnlySoMuch(t *testing.T) {
	box := mailbox.NewMemory("qa.test")
	server, err := mailbox.Listen("127.0.0.1:0", box)
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	address, _ := box.NewAddress(t.Context())
	other, _ := box.NewAddress(t.Context())
	send := func(to, body, wantCode string) {
		t.Helper()
		err := smtp.SendMail(server.Address(), nil, "app@shop.test", []string{to}, []byte("Subject: Hi\r\n\r\n"+body))
		if (err == nil) != (wantCode == "") || err != nil && !strings.HasPrefix(err.Error(), wantCode) {
			t.Errorf("sending to %s: got %v, want %q", to, err, wantCode)
		}
	}
	send("somebody@qa.test", "Hello", "550")
	send(address, strings.Repeat("A long line\r\n", mailbox.MaxMessageBytes/10), "552")
	for range mailbox.MaxMessages {
		send(strings.ToUpper(address), "Hello", "")
	}
	send(address, "One more", "552")
	got, _ := box.Messages(t.Context(), address)
	stray, _ := box.Messages(t.Context(), other)
	if len(got) != mailbox.MaxMessages || len(stray) > 0 {
		t.Errorf("got %d messages, and %d at another address", len(got), len(stray))
	}
}

func TestAnAddressExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		box := mailbox.NewMemory("")
		address, _ := box.NewAddress(t.Context())
		time.Sleep(mailbox.Life + time.Second)
		if err := box.Expects(t.Context(), address); !errors.Is(err, mailbox.ErrUnknown) {
			t.Errorf("got %v", err)
		}
	})
}

const alternatives = `Subject: =?iso-8859-1?q?Bl=E5b=E6r?=
Content-Type: multipart/alternative; boundary=b

--b
Content-Type: text/plain

Plain
--b
Content-Type: text/html; charset=iso-8859-1
Content-Transfer-Encoding: quoted-printable

<style>p {}</style><p>Hei p=E5 <b>deg</b><p><a href=3D"https://shop.test/c?a=3D1&amp;=
b=3D2">Confirm
now</a> <a href=3D"javascript:x">or</a> https://shop.test/help.
--b--
`

func TestParse(t *testing.T) {
	got, err := mailbox.Parse(strings.NewReader(alternatives))
	want := mailbox.Message{Subject: "Blåbær", Text: "Hei på deg\nConfirm now or https://shop.test/help.", Links: []mailbox.Link{
		{Text: "Confirm now", URL: "https://shop.test/c?a=1&b=2"}, {URL: "https://shop.test/help"},
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestCodes(t *testing.T) {
	for text, want := range map[string][]string{
		"Order 55512: your code is 123 456.":                 {"123456"},
		"Your PIN:\n2031":                                    {"2031"},
		"Enter K7Q2ZP at https://shop.test/c/998877, © 2030": {"K7Q2ZP"},
		"Rooms 1234 and 5678":                                {"1234", "5678"},
		"WELCOME":                                            nil,
	} {
		if got := (mailbox.Message{Text: text}).Codes(); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(alternatives)
	f.Add("Content-Transfer-Encoding: base64\n\nY29kZSAxMjM0")
	f.Fuzz(func(t *testing.T, raw string) {
		m, _ := mailbox.Parse(strings.NewReader(raw))
		if !utf8.ValidString(m.Subject+m.Text) || slices.Contains(m.Codes(), "") {
			t.Errorf("got %+v", m)
		}
	})
}
