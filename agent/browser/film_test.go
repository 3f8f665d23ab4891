package browser_test

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/jpeg"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"testhand/agent/browser"
	"testhand/agent/secret"
)

const (
	filmedSecret = "Marker-MW8"
	// In these pages all text is red, so a red pixel is the secret. They turn green when they are done.
	// repeat shows it anew many times, with a plain frame between, because one leaking frame is easily missed.
	filmedHead = `<!doctype html><style>* { font: bold 24px monospace; color: #f00; caret-color: transparent } [type=password] { color: #000 }</style><body><script>
		const secret = "` + filmedSecret + `", $ = (s) => document.querySelector(s), frame = () => new Promise(requestAnimationFrame)
		const pause = () => new Promise((resolve) => setTimeout(resolve, 40)), done = () => { document.documentElement.style.background = "#0f0" }
		async function repeat(show, hide) { for (let i = 0; i < 8; i++) { await show(); await pause(); hide(); await pause() } await show(); await pause(); done() }
		</script>`
)

func launch(t *testing.T, args ...string) *browser.Browser {
	path, err := browser.Find(os.Getenv("TESTHAND_BROWSER"))
	if err != nil {
		t.Fatal(err)
	}
	b, err := browser.Launch(t.Context(), browser.Config{Path: path, Args: args, Settings: browser.Settings{Width: 400, Height: 240}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// serveSlowly serves pages that stop for a moment at each "<wait>".
func serveSlowly(t *testing.T, pages map[string]string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		page := strings.NewReplacer("SECRET", filmedSecret, "ELSEWHERE", "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1)).Replace(pages[r.URL.Path])
		for i, part := range strings.Split(filmedHead+page, "<wait>") {
			time.Sleep(time.Duration(min(i, 1)) * 300 * time.Millisecond)
			fmt.Fprint(w, part)
			w.(http.Flusher).Flush()
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func open(t *testing.T, b *browser.Browser, hidden string) *browser.Session {
	s, err := b.NewSession(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	s.Hide(secret.New("password", hidden))
	return s
}

func colours(picture image.Image) (red, green bool) {
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			red, green = red || r > g+0x4000 && r > b+0x4000, green || g > r+0xc000 && g > b+0xc000
		}
	}
	return red, green
}

// filmUntilGreen calls begin at the first picture, and counts the pictures with red in them.
func filmUntilGreen(t *testing.T, s *browser.Session, begin func()) (leaks int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var pictures int
	var done bool
	err := s.Film(ctx, func(data []byte, _ time.Time) {
		picture, err := jpeg.Decode(bytes.NewReader(data))
		if err != nil || picture.Bounds() != image.Rect(0, 0, 400, 240) {
			t.Errorf("a picture is not the viewport's: %v", err)
			return
		}
		red, green := colours(picture)
		if red {
			leaks++
		}
		if pictures++; pictures == 1 {
			begin()
		}
		if green {
			done = true
			cancel()
		}
	})
	if !done {
		t.Fatalf("the film did not reach the page's end in %d pictures: %v", pictures, err)
	}
	return leaks
}

func TestNoFilmedFrameShowsASecret(t *testing.T) {
	const echo = `<p>SECRET</p><wait><p>SECRET<wait><script>done()</script>`
	b := launch(t, "--site-per-process")
	leaks := func(t *testing.T, page, hidden string) int {
		s, app := open(t, b, hidden), serveSlowly(t, map[string]string{"/": page, "/echo": echo})
		return filmUntilGreen(t, s, func() {
			if err := s.Open(t.Context(), app); err != nil {
				t.Error(err)
			}
		})
	}
	if leaks(t, echo, "another") == 0 {
		t.Fatal("a text that is no secret is not seen either, so this proves nothing")
	}
	for name, page := range map[string]string{
		"while the page loads":            echo,
		"in a parsed shadow root":         `<div><template shadowrootmode="open"><p>SECRET</template></div><wait><script>done()</script>`,
		"in a parsed field":               `<input value="SECRET"><wait><script>done()</script>`,
		"at a toggle":                     `<input type="password" value="not known"><script>repeat(async () => { await pause(); await frame(); $("input").type = "text" }, () => $("input").type = "password")</script>`,
		"written by a timer":              `<p></p><script>repeat(() => $("p").textContent = secret, () => $("p").textContent = "")</script>`,
		"written in a frame's callback":   `<p></p><script>repeat(async () => { await frame(); $("p").textContent = secret }, () => $("p").textContent = "")</script>`,
		"written just before the paint":   `<p></p><script>repeat(() => { const o = new ResizeObserver(() => { o.disconnect(); $("p").textContent = secret }); requestAnimationFrame(() => o.observe($("p"))) }, () => $("p").textContent = "")</script>`,
		"as a value that a script sets":   `<input><script>repeat(async () => { await frame(); $("input").value = secret }, () => $("input").value = "")</script>`,
		"drawn by a style sheet":          `<style>p::after { color: #f00; content: attr(title) }</style><p></p><script>repeat(async () => { await frame(); $("p").title = secret }, () => $("p").title = "")</script>`,
		"in a written frame":              `<p></p><script>repeat(() => { $("p").innerHTML = "<iframe></iframe>"; frames[0].document.write("<h1 style=color:red>" + secret) }, () => {})</script>`,
		"in a frame of another site":      `<iframe src="ELSEWHERE/echo"></iframe>`,
		"in a frame that was blank first": `<iframe src="/echo"></iframe><script>frames[0].touched = true</script>`,
		"in a frame with no scripts":      `<iframe sandbox src="/echo" onload="pause().then(done)"></iframe>`,
		"on the next site":                `<script>pause().then(() => location = "ELSEWHERE/echo")</script>`,
		"in a popup":                      `<script>pause().then(() => open("/echo"))</script>`,
		"in a popup with no opener":       `<script>pause().then(() => open("ELSEWHERE/echo", "", "noopener"))</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			if count := leaks(t, page, filmedSecret); count > 0 {
				t.Errorf("%d pictures show it", count)
			}
		})
	}
	t.Run("when the film begins on a page that shows it", func(t *testing.T) {
		s, drawn := open(t, b, filmedSecret), make(chan struct{})
		signal := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { close(drawn) }))
		defer signal.Close()
		page := `<input><script>onload = async () => { done(); await pause(); $("input").value = secret; await pause(); await frame(); new Image().src = "` + signal.URL + `" }</script>`
		if err := s.Open(t.Context(), serveSlowly(t, map[string]string{"/": page})); err != nil {
			t.Fatal(err)
		}
		<-drawn
		if count := filmUntilGreen(t, s, func() {}); count > 0 {
			t.Errorf("%d pictures show it", count)
		}
	})
}

func TestTheFilmFollowsTabs(t *testing.T) {
	s := open(t, launch(t), "")
	app := serveSlowly(t, map[string]string{
		"/":      `<script>const popup = open("/popup"); onmessage = () => { done(); popup.close() }</script>`,
		"/popup": `<h1>Popup</h1><wait><wait><script>opener.postMessage("")</script>`,
	})
	visit := func() {
		if err := s.Open(t.Context(), app); err != nil {
			t.Error(err)
		}
	}
	if filmUntilGreen(t, s, visit) == 0 {
		t.Error("the popup was never shown")
	}
	app = serveSlowly(t, map[string]string{"/": `<script>done(); open("/popup")</script>`})
	visit()
	for s.Tabs() < 2 {
		if err := s.AwaitChange(t.Context(), time.Second); err != nil && t.Context().Err() != nil {
			t.Fatal(err)
		}
	}
	filmUntilGreen(t, s, func() { s.SwitchTab(1) })
}
