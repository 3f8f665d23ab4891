// Package secret resolves credentials, and keeps their values out of everything that is shown or stored.
package secret

import (
	"fmt"
	"io"
	"log/slog"
)

// Value is a secret. Printed, logged or marshalled, it is its placeholder. The zero Value is unset.
type Value struct {
	placeholder string
	// text is a pointer because fmt prints unexported fields by reflection, past the methods below.
	text *string
}

// New returns a secret that shows as the placeholder. An empty value is an unset one.
func New(placeholder, value string) Value {
	if value == "" {
		return Value{placeholder: placeholder}
	}
	return Value{placeholder, &value}
}

// Reveal returns the secret itself.
func (v Value) Reveal() string {
	if v.text == nil {
		return ""
	}
	return *v.text
}

// Empty reports whether the value is unset.
func (v Value) Empty() bool { return v.text == nil }

// String returns the placeholder.
func (v Value) String() string { return v.placeholder }

// Format writes the placeholder, whatever the verb.
func (v Value) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, v.placeholder) }

// MarshalText gives the placeholder to JSON, XML and YAML encoders.
func (v Value) MarshalText() ([]byte, error) { return []byte(v.placeholder), nil }

// LogValue gives the placeholder to slog.
func (v Value) LogValue() slog.Value { return slog.StringValue(v.placeholder) }
