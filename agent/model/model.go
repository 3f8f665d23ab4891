// Package model asks a language model for one JSON reply, and is the only layer that retries such a call.
// Each provider's SDK lives in a leaf package.
package model

import (
	"context"
	"encoding/json"
	"errors"
	"strings"

	"testhand/agent/secret"
	"testhand/shared/run"
)

// Request is one stateless call.
type Request struct {
	// System should be the same from call to call, so that the provider can cache it.
	System string
	Text   string
	// Image is a JPEG picture, or empty.
	Image []byte
	// Files are further pictures and PDF documents.
	Files []File
	// SchemaName holds only letters, digits, _ and -.
	SchemaName string
	// Schema is the JSON schema of the reply. The order of its properties is kept.
	Schema json.RawMessage
	// MaxOutputTokens includes what the model spends on thinking. Zero means 4,096.
	MaxOutputTokens int
}

// File is a picture or a PDF document.
type File struct {
	MediaType string
	Data      []byte
}

// IsPicture reports whether the file is no document.
func (f File) IsPicture() bool { return strings.HasPrefix(f.MediaType, "image/") }

// Attached lists the Image and the Files.
func (r Request) Attached() []File {
	if len(r.Image) == 0 {
		return r.Files
	}
	return append([]File{{"image/jpeg", r.Image}}, r.Files...)
}

// Reply is what a model answered.
type Reply struct {
	Text string
	// Usage holds the tokens, where the provider reports them. The Client counts the call.
	Usage run.Usage
}

// Provider makes one call and never retries it. With ErrRefused and ErrCutOff it still returns the usage.
type Provider interface {
	Complete(ctx context.Context, request Request) (Reply, error)
}

// Endpoint says where a provider's model is.
type Endpoint struct {
	Model string
	// URL is the base of the API.
	URL string
	// Key may be unset for a local server.
	Key secret.Value
}

var (
	// ErrRefused says that the model or its provider's filter declined to answer.
	ErrRefused = errors.New("the model refused to answer")
	// ErrCutOff says that the reply ended before it was whole.
	ErrCutOff = errors.New("the reply was cut off")
	// ErrUnusable says that no call can work until the key, the account, the model's name or its URL is corrected.
	ErrUnusable = errors.New("the model cannot be used")
)
