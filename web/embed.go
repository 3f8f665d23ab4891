// Package web serves the built web app. `make web` builds it.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"embed"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
)

//go:embed dist
var built embed.FS

// The nonce is for the style sheets that the components write. No script has one.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-STYLE_NONCE'; font-src 'self'; " +
	"img-src 'self' blob:; media-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// App answers with one of the app's files, or else with its page, which shows the screen that the path names.
type App struct {
	page  string
	files map[string]file
}

type file struct {
	kind    string
	content []byte
	zipped  func() []byte
}

// Load reads the embedded app.
func Load() (*App, error) {
	app := &App{files: map[string]file{}}
	return app, fs.WalkDir(built, "dist", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := built.ReadFile(name)
		if name == "dist/index.html" {
			app.page = string(content)
		} else {
			app.files[strings.TrimPrefix(name, "dist")] = file{kindOf(name), content, sync.OnceValue(func() []byte { return zip(content) })}
		}
		return err
	})
}

func kindOf(name string) string {
	if path.Ext(name) == ".woff2" {
		return "font/woff2" // Go's own table lacks it.
	}
	return mime.TypeByExtension(path.Ext(name))
}

func zip(content []byte) []byte {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = writer.Write(content) // A buffer takes everything.
	_ = writer.Close()
	return zipped.Bytes()
}

func (a *App) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	found, isFile := a.files[r.URL.Path]
	hashed := strings.HasPrefix(r.URL.Path, "/assets/")
	switch {
	case isFile:
		found.serve(w, r, hashed)
	case hashed:
		http.NotFound(w, r)
	default:
		withNonce := strings.NewReplacer("STYLE_NONCE", rand.Text())
		w.Header().Set("Content-Security-Policy", withNonce.Replace(contentPolicy))
		w.Header().Set("Cache-Control", "no-store")
		send(w, "text/html; charset=utf-8", []byte(withNonce.Replace(a.page)))
	}
}

func (f file) serve(w http.ResponseWriter, r *http.Request, hashed bool) {
	w.Header().Set("Vary", "Accept-Encoding")
	if hashed {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	content := f.content
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") && len(f.zipped()) < len(content) {
		w.Header().Set("Content-Encoding", "gzip")
		content = f.zipped()
	}
	send(w, f.kind, content)
}

func send(w http.ResponseWriter, kind string, content []byte) {
	w.Header().Set("Content-Type", kind)
	w.WriteHeader(http.StatusOK)
	_, _ = w.Write(content) // The caller has gone.
}
