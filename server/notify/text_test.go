package notify

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{"", "a\r\nBcc: b", "<!here> \u2028\u202e\xff", strings.Repeat("&", 4000), strings.Repeat("𝒳", 400)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := oneLine(text)
		if !utf8.ValidString(line) || utf8.RuneCountInString(line) > maxLine || strings.ContainsAny(line, "\r\n\x00\u2028\u202e") {
			t.Errorf("the line is %q", line)
		}
		for _, block := range forSlack(Notice{Message: Message{Title: line, Lines: []string{line, line, "", line}}}).Blocks {
			if text := block.Text.Text; text == "" || len(text) > maxSection || strings.ContainsAny(text, "<>") {
				t.Errorf("a block is %q", text)
			}
		}
	})
}
