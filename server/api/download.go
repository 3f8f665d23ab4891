package api

import (
	"archive/zip"
	"context"
	"io"
	"mime"
	"path"
	"time"

	"github.com/danielgtaylor/huma/v2"
)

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

func (a *API) zipBlob(ctx context.Context, out *zip.Writer, name, key string) error {
	file, err := a.Blobs.Get(ctx, key)
	if err != nil {
		return err
	}
	defer file.Close()
	entry, err := out.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		_, err = io.Copy(entry, file)
	}
	return err
}
