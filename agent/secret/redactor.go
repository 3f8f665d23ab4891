package secret

import (
	"slices"
	"strings"
	"sync"

	"testhand/shared/testcase"
)

// Redactor replaces secrets by their placeholders. It is safe for concurrent use.
//
// It finds a secret of any length in any letter case, with its white space collapsed, wrapped over lines, and inside base64,
// each under up to four layers of URL, JSON or HTML escapes.
type Redactor struct {
	mu                    sync.RWMutex
	values                []Value
	secrets, placeholders *finder
}

// NewRedactor returns a Redactor that hides the values.
func NewRedactor(values ...Value) *Redactor {
	r := &Redactor{secrets: &finder{}, placeholders: &finder{}}
	for _, v := range values {
		r.Add(v)
	}
	return r
}

// Add hides one more value. A secret that was added before keeps its first placeholder.
func (r *Redactor) Add(v Value) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if v.Empty() || slices.ContainsFunc(r.values, func(old Value) bool { return old.Reveal() == v.Reveal() }) {
		return
	}
	if !slices.ContainsFunc(r.values, func(old Value) bool { return old.placeholder == v.placeholder }) {
		r.placeholders.add(letters(v.placeholder), v.placeholder)
	}
	r.values = append(r.values, v)
	for _, s := range spellingsOf(v.Reveal()) {
		r.secrets.add(s, v.placeholder)
	}
}

// Contains reports whether Redact would hide anything in the text.
func (r *Redactor) Contains(text string) bool { return len(r.find(text)) > 0 }

// Redact returns the text with each secret replaced. It leaves its own placeholders and those of
// any credential alone, so that redacting twice changes nothing more.
func (r *Redactor) Redact(text string) string {
	spans := r.find(text)
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	var last span
	for _, s := range spans {
		if s.end <= last.end {
			continue
		}
		if s.start >= last.end {
			out.WriteString(text[last.end:s.start])
		}
		if s.start >= last.end || s.placeholder != last.placeholder {
			out.WriteString(s.placeholder)
		}
		last = s
	}
	out.WriteString(text[last.end:])
	return out.String()
}

// find lists the secrets that neither start nor end inside a placeholder.
func (r *Redactor) find(text string) []span {
	r.mu.RLock()
	defer r.mu.RUnlock()
	spans := r.secrets.find(text)
	if len(spans) == 0 {
		return nil
	}
	kept := append(r.placeholders.find(text), credentialPlaceholders(text)...)
	if len(kept) == 0 {
		return spans
	}
	inside := make([]bool, len(text)+1)
	for _, k := range kept {
		for at := k.start + 1; at < k.end; at++ {
			inside[at] = true
		}
	}
	return slices.DeleteFunc(spans, func(s span) bool { return inside[s.start] || inside[s.end] })
}

// credentialPlaceholders leaves out parameters: "<<hunter2>>" may be a page that echoes a password in brackets.
func credentialPlaceholders(text string) []span {
	if !strings.Contains(text, "<<") && !strings.Contains(text, "{{") {
		return nil
	}
	var spans []span
	at := 0
	for _, part := range testcase.Split(text) {
		if part.Placeholder != nil && part.Placeholder.Credential {
			spans = append(spans, span{start: at, end: at + len(part.Raw)})
		}
		at += len(part.Raw)
	}
	return spans
}
