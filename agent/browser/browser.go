// Package browser drives Chromium: snapshots, input, settling and masked pictures.
// Chromium's protocol stays inside it.
package browser

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/cdproto"
	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp/device"
)

const startLimit = 30 * time.Second

var (
	// ErrCrashed says that the browser or the page's process is gone.
	ErrCrashed = errors.New("the browser crashed")
	// ErrChanged says that the page went away under a call. Read it again; no input was sent.
	ErrChanged = errors.New("the page changed")
	errWoken   = errors.New("woken")
)

// Config says which browser to start, and how.
type Config struct {
	// Path is the browser's program, from Find.
	Path string
	// Args are added to its command line.
	Args []string
	// RefuseLinkLocal keeps pages from link-local addresses and clouds' metadata services.
	RefuseLinkLocal bool
	// Guard, if set, is asked about every request.
	Guard *Guard
	Settings
	oneCPU bool
}

// Browser is one Chromium, which serves any number of sessions at once.
type Browser struct {
	// Version is the product's name and number.
	Version string

	config  Config
	screen  device.Info
	process *process
	conn    *conn
	closing sync.Once

	// mu guards the state of the browser and of all its sessions.
	mu       sync.Mutex
	contexts map[cdp.BrowserContextID]*Session
	targets  map[target.SessionID]*tab
	workers  map[target.SessionID]*Session
	// polls are the endpoints that have left a request unanswered for a whole case.
	polls map[string]bool
}

// Validate reports a setting that no browser could take.
func (c Config) Validate() error {
	if c.Guard != nil && c.AllowedHosts.Empty() {
		return errors.New("a guard needs allowed hosts")
	}
	_, err := c.screen()
	return err
}

// Launch starts a browser. It ends with Close, or with this process.
func Launch(ctx context.Context, config Config) (*Browser, error) {
	err := config.Validate()
	if err != nil {
		return nil, err
	}
	screen, _ := config.screen()
	var process *process
	launch := func() { process, err = start(config.Path, config.arguments()) }
	if config.oneCPU {
		onOneCPU(launch)
	} else {
		launch()
	}
	if err != nil {
		return nil, err
	}
	b := &Browser{
		config: config, screen: screen, process: process,
		conn:     &conn{pipe: process.pipe, closed: make(chan struct{}), waiting: map[int64]func(*cdproto.Message){}},
		contexts: map[cdp.BrowserContextID]*Session{}, targets: map[target.SessionID]*tab{},
		workers: map[target.SessionID]*Session{}, polls: map[string]bool{},
	}
	go b.conn.read(b.handle)
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	attachTo(b.conn, "", "page", "shared_worker", "service_worker")
	version, err := send(b.conn, "", cdpbrowser.GetVersion, cdp.Empty{}).wait(ctx, nil)
	if err == nil {
		err = b.postGuard(ctx)
	}
	if err != nil {
		err = fmt.Errorf("%s did not start: %w. %s", config.Path, err, process.firstWords())
		b.Close()
		return nil, err
	}
	b.Version = version.Product
	return b, nil
}

// attachTo has new targets paused until they have been prepared, so that nothing they do is missed.
func attachTo(c *conn, session target.SessionID, kinds ...string) {
	var filter target.Filter
	for _, kind := range kinds {
		filter = append(filter, target.Filter{{Type: kind}}...)
	}
	post(c, session, target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true), Filter: filter,
	})
}

// Alive reports whether the browser can still be used.
func (b *Browser) Alive() bool {
	select {
	case <-b.conn.closed:
		return false
	default:
		return true
	}
}

// Close ends the browser and removes its profile.
func (b *Browser) Close() {
	b.closing.Do(func() {
		b.process.stop()
		b.process.pipe.Close()
		<-b.conn.closed
	})
}
