package api

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"mime"
	"path"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"testhand/server/auth"
	"testhand/server/blob"
)

const maxAttachmentBytes = 25 << 20

// Attachment is a stored file that cases may name.
type Attachment struct {
	Digest string `json:"digest" doc:"The SHA-256 of its content, in hex."`
	Size   int    `json:"size"`
}

func (a *API) attachmentRoutes() {
	route(a, taking(maxAttachmentBytes, op(auth.Tester, "PUT /api/projects/{project}/attachments", "Upload an attachment")),
		func(ctx context.Context, in *struct {
			InProject
			RawBody []byte `contentType:"application/octet-stream"`
		}) (Attachment, error) {
			digest := digestOf(in.RawBody)
			return Attachment{digest, len(in.RawBody)}, a.Blobs.Put(ctx, blob.AttachmentKey(in.Project, digest), bytes.NewReader(in.RawBody))
		})
	handle(a, givingFile(op(auth.Viewer, "GET /api/projects/{project}/attachments/{digest}", "Download an attachment")),
		func(ctx context.Context, in *struct {
			InProject
			Digest string `path:"digest" pattern:"^[0-9a-f]{64}$" patternDescription:"a SHA-256 in hex"`
			Name   string `query:"name" maxLength:"255" default:"attachment" doc:"The name to save it under."`
		}) (*huma.StreamResponse, error) {
			file, err := a.Blobs.Get(ctx, blob.AttachmentKey(in.Project, in.Digest))
			return a.download(in.Name, func(w io.Writer) error {
				defer file.Close()
				_, err := io.Copy(w, file)
				return err
			}), err
		})
}

func digestOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// taking lets a route's body be of a size, and gives it the time to arrive.
func taking(size int64, operation huma.Operation) huma.Operation {
	operation.MaxBodyBytes, operation.BodyReadTimeout = size, 5*time.Minute
	return operation
}

// givingFile describes a route that answers with a download.
func givingFile(operation huma.Operation) huma.Operation {
	operation.Responses = map[string]*huma.Response{"200": {
		Description: "The file.",
		Content:     map[string]*huma.MediaType{"application/octet-stream": {Schema: &huma.Schema{Type: "string", Format: "binary"}}},
	}}
	return operation
}

// download answers with a file that a browser saves, and never shows.
func (a *API) download(name string, write func(io.Writer) error) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		ctx.SetHeader("Content-Type", "application/octet-stream")
		ctx.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(name)}))
		ctx.SetHeader("Content-Security-Policy", "default-src 'none'; sandbox")
		ctx.SetHeader("X-Content-Type-Options", "nosniff")
		if err := write(ctx.BodyWriter()); err != nil && ctx.Context().Err() == nil {
			a.Log.ErrorContext(ctx.Context(), "a download broke off", "error", err)
		}
	}}
}
