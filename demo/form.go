package demo

import (
	"net/http"
	"strings"
)

const maxFieldRunes = 100

// field is a form's input, with what was typed and what is wrong with it.
type field struct {
	Name, Label, Type string
	Value, Error      string
}

func readField(r *http.Request, name, label string) field {
	value := []rune(strings.TrimSpace(r.PostFormValue(name)))
	return field{Name: name, Label: label, Type: "text", Value: string(value[:min(len(value), maxFieldRunes)])}
}

// option is one choice in a select.
type option struct {
	Value, Label string
	Selected     bool
}

func choose(value string, options ...option) []option {
	for i := range options {
		options[i].Selected = options[i].Value == value
	}
	return options
}
