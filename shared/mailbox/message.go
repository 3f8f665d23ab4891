package mailbox

import (
	"cmp"
	"encoding/base64"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

const (
	maxTextBytes = 64 << 10
	maxLineText  = 4 << 10
	maxLinks     = 50
	maxDepth     = 5
)

// Message is what a person would read of an email. Attachments are not kept.
type Message struct {
	Subject string `json:"subject"`
	Text    string `json:"text"`
	// Cut says that the text was longer.
	Cut   bool   `json:"cut,omitempty"`
	Links []Link `json:"links,omitempty"`
}

// Link is an address in a message, with its words if it has any.
type Link struct {
	Text string `json:"text,omitempty"`
	URL  string `json:"url"`
}

var bareURL = regexp.MustCompile(`https?://[^\s<>"]*[^\s<>".,;:!?)\]']`)

// Parse reads an email. Of a text and its HTML alternative it takes the HTML, as mail programs do.
func Parse(r io.Reader) (Message, error) {
	raw, err := mail.ReadMessage(r)
	if err != nil {
		return Message{}, err
	}
	bodies := map[string]string{}
	if err := collect(textproto.MIMEHeader(raw.Header), raw.Body, 0, bodies); err != nil {
		return Message{}, err
	}
	m := Message{Subject: raw.Header.Get("Subject"), Text: bodies["text/plain"]}
	if decoded, err := (&mime.WordDecoder{CharsetReader: charset.NewReaderLabel}).DecodeHeader(m.Subject); err == nil {
		m.Subject = decoded
	}
	if markup := bodies["text/html"]; markup != "" {
		m.readHTML(markup)
	}
	for _, address := range bareURL.FindAllString(m.Text, maxLinks) {
		if !slices.ContainsFunc(m.Links, func(l Link) bool { return l.URL == address || l.Text == address }) {
			m.addLink("", address)
		}
	}
	m.Cut = len(m.Text) > maxTextBytes
	m.Subject, m.Text = fitted(m.Subject, maxLineText), fitted(m.Text, maxTextBytes)
	return m, nil
}

func fitted(text string, size int) string {
	return strings.TrimSpace(strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), size)], "\x00", ""), ""))
}

// collect adds the texts of a part to bodies, by media type.
func collect(header textproto.MIMEHeader, body io.Reader, depth int, bodies map[string]string) error {
	kind, parameters, _ := mime.ParseMediaType(header.Get("Content-Type")) // A type that cannot be read means plain text.
	switch kind = cmp.Or(kind, "text/plain"); {
	case strings.HasPrefix(strings.ToLower(header.Get("Content-Disposition")), "attachment"):
	case strings.HasPrefix(kind, "multipart/") && depth < maxDepth:
		for parts := multipart.NewReader(body, parameters["boundary"]); ; {
			part, err := parts.NextRawPart()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err == nil {
				err = collect(part.Header, part, depth+1, bodies)
			}
			if err != nil {
				return err
			}
		}
	case kind == "text/plain" || kind == "text/html":
		switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
		case "base64":
			body = base64.NewDecoder(base64.StdEncoding, body)
		case "quoted-printable":
			body = quotedprintable.NewReader(body)
		}
		if decoded, err := charset.NewReaderLabel(cmp.Or(parameters["charset"], "utf-8"), body); err == nil {
			body = decoded
		}
		text, err := io.ReadAll(body)
		if len(bodies[kind]) < maxTextBytes {
			bodies[kind] += strings.ReplaceAll(string(text), "\r\n", "\n") + "\n"
		}
		return err
	}
	return nil
}

func (m *Message) addLink(words, address string) {
	if len(m.Links) < maxLinks && len(address) <= maxLineText && strings.HasPrefix(strings.ToLower(address), "http") {
		m.Links = append(m.Links, Link{strings.Join(strings.Fields(fitted(words, maxLineText)), " "), address})
	}
}

func (m *Message) readHTML(markup string) {
	var text strings.Builder
	href, from, unseen := "", 0, false
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		switch t := tokens.Token(); {
		case t.Type == html.TextToken && !unseen:
			text.WriteString(strings.ReplaceAll(t.Data, "\n", " "))
		case t.Type == html.TextToken || t.Type == html.CommentToken:
		case slices.Contains([]string{"style", "script", "title"}, t.Data):
			unseen = t.Type == html.StartTagToken
		case t.Data == "a" && t.Type == html.EndTagToken:
			m.addLink(text.String()[from:], href)
			href = ""
		case t.Data == "a":
			if at := slices.IndexFunc(t.Attr, func(a html.Attribute) bool { return a.Key == "href" }); at >= 0 {
				href, from = strings.TrimSpace(t.Attr[at].Val), text.Len()
			}
		case !slices.Contains([]string{"b", "i", "u", "em", "strong", "span", "font", "code", "small"}, t.Data):
			text.WriteByte('\n')
		}
	}
	var lines []string
	for line := range strings.Lines(text.String()) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	m.Text = strings.Join(lines, "\n")
}

var (
	codeShape = regexp.MustCompile(`\b(\d{3}[ -]\d{3}|[A-Z0-9]{4,10})\b`)
	codeWord  = regexp.MustCompile(`(?i)\b(code|otp|pin|passcode)\b[^.\d]{0,40}$`)
	notCode   = regexp.MustCompile(`\S*(@|://)\S*|\b(19|20)\d\d\b`)
)

// Codes lists what may be the message's one-time code. Those that follow a word such as "code" rule out the others.
func (m Message) Codes() []string {
	text := m.Subject + ".\n" + m.Text
	var announced, others []string
	excluded := notCode.FindAllStringIndex(text, -1)
	for _, at := range codeShape.FindAllStringIndex(text, 200) {
		code := strings.NewReplacer(" ", "", "-", "").Replace(text[at[0]:at[1]])
		inside := slices.IndexFunc(excluded, func(span []int) bool { return span[0] <= at[0] && at[1] <= span[1] })
		// After the word "code", what looks like a year is the code.
		switch isYear := inside >= 0 && slices.Equal(excluded[inside], at); {
		case !strings.ContainsAny(code, "0123456789") || inside >= 0 && !isYear:
		case codeWord.MatchString(text[max(0, at[0]-60):at[0]]):
			announced = append(announced, code)
		case !isYear:
			others = append(others, code)
		}
	}
	if len(announced) == 0 {
		announced = others
	}
	slices.Sort(announced)
	return slices.Compact(announced)
}
