package api

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"testhand/server/auth"
	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/store"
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

func (a *API) checkAttachments(ctx context.Context, project string, c store.CaseContent) (err error) {
	for name, digest := range c.Attachments {
		stored := store.IsDigest(digest)
		if stored {
			if stored, err = blob.Has(ctx, a.Blobs, blob.AttachmentKey(project, digest)); err != nil {
				return err
			}
		}
		if !stored {
			return refusal.Invalid("attachments", "%.100q has not been uploaded to this project. Attach it again.", name)
		}
	}
	return nil
}
