package store

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"testhand/server/refusal"
	"testhand/shared/casefile"
)

// MaxCaseBytes bounds a case as JSON.
const MaxCaseBytes = 1 << 20

// MaxCaseIDLength bounds the ID that people give a case, which is a key of indexes.
const MaxCaseIDLength = 200

var digestPattern = regexp.MustCompile(`^[0-9a-f]{64}$`)

// IsDigest reports whether a text is a SHA-256 in hex, as an attachment is stored under.
func IsDigest(text string) bool { return digestPattern.MatchString(text) }

// tidied returns the content as it is stored, or says what is wrong with it.
func (content CaseContent) tidied() (CaseContent, error) {
	content.Case.Attachments = slices.Clone(content.Case.Attachments)
	for _, name := range slices.Sorted(maps.Keys(content.Attachments)) {
		if !filepath.IsLocal(name) || name == "." || name != strings.TrimSpace(name) || strings.ContainsAny(name, "\\:\n\r\x00") || len(name) > 255 {
			return content, refusal.Invalid("attachments", "%.100q cannot be the name of a file. Rename the attachment.", name)
		}
		if !IsDigest(content.Attachments[name]) {
			return content, refusal.Invalid("attachments", "%q needs the digest that its upload gave.", name)
		}
		if !slices.Contains(content.Case.Attachments, name) {
			content.Case.Attachments = append(content.Case.Attachments, name)
		}
	}
	c, err := casefile.Normalize(content.Case)
	if err != nil {
		return content, refusal.Invalid("case.data_table", "The parameters or data rows cannot be used: %v.", err)
	}
	seen := map[string]bool{}
	c.Tags = slices.DeleteFunc(c.Tags, func(tag string) bool {
		repeated := seen[fold(tag)]
		seen[fold(tag)] = true
		return repeated
	})
	c.Folder = cleanFolder(c.Folder)
	content.Case, content.Lock = c, strings.TrimSpace(content.Lock)
	if c.Title == "" {
		return content, refusal.Invalid("case.title", "Give the case a title.")
	}
	return content, content.checkLimits()
}

func (content CaseContent) checkLimits() error {
	c, longestTag := content.Case, 0
	for _, tag := range c.Tags {
		longestTag = max(longestTag, utf8.RuneCountInString(tag))
	}
	for _, limit := range []struct {
		field, what string
		count, most int
	}{
		{"case.id", "characters in its ID", utf8.RuneCountInString(c.ID), MaxCaseIDLength},
		{"case.title", "characters in its title", utf8.RuneCountInString(c.Title), 1000},
		{"case.folder", "characters in its folder's path", utf8.RuneCountInString(c.Folder), 500},
		{"case.priority", "characters in its priority", utf8.RuneCountInString(c.Priority), 50},
		{"lock", "characters in its lock's name", utf8.RuneCountInString(content.Lock), 100},
		{"case.tags", "tags", len(c.Tags), 50},
		{"case.tags", "characters in a tag", longestTag, 100},
		{"case.steps", "steps", len(c.Steps), casefile.MaxStepsInCase},
		{"case.preconditions", "preconditions", len(c.Preconditions), 200},
		{"case.parameters", "parameters", len(c.Parameters), 500},
		{"case.attachments", "attachments", len(c.Attachments), 100},
		{"case.data_table", "data rows", len(c.DataTable.Rows), casefile.MaxDataRows},
		{"case", "bytes", len(asJSON(content)), MaxCaseBytes},
	} {
		if limit.count > limit.most {
			return refusal.Invalid(limit.field, "The case has %d %s, and the limit is %d.", limit.count, limit.what, limit.most)
		}
	}
	return nil
}

func (content CaseContent) equal(other CaseContent) bool { return asJSON(content) == asJSON(other) }
