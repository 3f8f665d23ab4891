package demo

import (
	"bytes"
	"html/template"
	"net/http"
)

// frame is what every page shows around its own content.
type frame struct {
	Title, Path string
	// User is empty before sign-in.
	User      string
	CartCount int
	Toast     string
	Page      any
}

func (s *Shop) parseTemplates() (*template.Template, error) {
	style := "templates/classic.gohtml"
	if s.config.Restyle {
		style = "templates/restyled.gohtml"
	}
	return template.ParseFS(files, "templates/shared.gohtml", style)
}

func (s *Shop) render(v visit, name, title string, page any) {
	view := frame{Title: title, Path: v.r.URL.Path, Page: page}
	if v.session != nil {
		view.User, view.CartCount = v.user, v.cartCount()
		view.Toast, v.toast = v.toast, ""
	}
	var html bytes.Buffer
	templates, err := s.templates()
	if err == nil {
		err = templates.ExecuteTemplate(&html, name, view)
	}
	if err != nil {
		http.Error(v.w, err.Error(), http.StatusInternalServerError)
		return
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.Header().Set("Cache-Control", "no-store")
	_, _ = html.WriteTo(v.w)
}
