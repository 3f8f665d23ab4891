package runner_test

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"testing"
	"time"

	"testhand/agent/browser"
	"testhand/agent/runner"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

// hasColour reports whether a pixel is strong in only one of red, green and blue.
func hasColour(picture image.Image, strong int) bool {
	for y := range 200 {
		for x := range 400 {
			r, g, b, _ := picture.At(x, y).RGBA()
			if parts := []uint32{r, g, b}; parts[strong] > 0xc000 && r+g+b-parts[strong] < 0x6000 {
				return true
			}
		}
	}
	return false
}

func TestTheFirstKeysOfAPasswordAreNotFilmed(t *testing.T) {
	const red, green, blue = 0, 1, 2
	// The echoes are red. At the third key the page turns green, and says something in blue.
	app := site{"/": inRows + `<style>p, #copy { font: bold 36px monospace; color: #f00 } h1 { color: #00f }</style>
		<input type=password aria-label=Password oninput="$('p').textContent = copy.value = value.slice(0, 2)
			if (value.length == 3) { $('h1').textContent = 'Too short'; document.body.style.background = '#0f0' }"><p></p><input id=copy aria-label=Copy><h1></h1>`}
	sessions := make(chan *browser.Session, 1)
	p := attend(t, caseOf(app.serve(t), `Do the usual => "Too short" is shown and the "Copy" field is not empty`), setup{options: []func(*runner.Config){func(c *runner.Config) {
		c.Watch = func(s *browser.Session, _ *run.Run) func() {
			sessions <- s
			return func() {}
		}
	}}})
	p.asked(1, protocol.AskAction)
	p.take()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var typed, left, shownAgain bool
	_ = (<-sessions).Film(ctx, func(data []byte, _ time.Time) {
		picture, err := jpeg.Decode(bytes.NewReader(data))
		switch {
		case err != nil || hasColour(picture, red):
			t.Errorf("a picture shows the echo, or is none: %v", err)
			cancel()
		case !typed:
			typed = true
			p.click(0)
			p.write("qzj")
		case !left && hasColour(picture, green):
			left = true
			p.click(9)
		case left && hasColour(picture, blue):
			shownAgain = true
			cancel()
		}
	})
	if wantNoSecret(t, p.handBack(), "qz"); !shownAgain {
		t.Error("the page's other words were not shown again")
	}
}
