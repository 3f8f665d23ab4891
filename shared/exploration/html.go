package exploration

import (
	_ "embed"
	"html/template"
	"io"
)

//go:embed map.gohtml
var mapPage string

// WriteHTML writes the map, the findings and the questions as one page that loads nothing.
func (c Checkpoint) WriteHTML(w io.Writer, name string) error {
	page, err := template.New("").Parse(mapPage)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		Checkpoint
		Root Node
	}{c, c.Map(name)})
}
