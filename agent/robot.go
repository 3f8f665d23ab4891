// Package agent is the robot: it dials a server, takes jobs, carries them out and reports what happened.
package agent

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
	"time"

	"testhand/agent/browser"
	"testhand/agent/planner"
	"testhand/agent/secret"
	"testhand/agent/video"
	"testhand/shared/origin"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/seal"
	"testhand/shared/vault"
)

const (
	// lastWords is how long a robot that was told to stop at once still tries to report its cancelled runs.
	lastWords = 5 * time.Second
	// drainPatience is how long, beyond a lease, a draining robot waits for a server that is away.
	drainPatience = time.Minute
)

// Config says whom a robot serves, and with what. Server, Token, Data and the browser's Path are needed.
type Config struct {
	// Server is the server's http or https address, and TLS what to trust there, if not the system's authorities.
	Server string
	TLS    *tls.Config
	Token  string
	// Name defaults to the machine's, Pool to run.DefaultPool, and Slots to 1.
	Name, Pool string
	Slots      int
	// Data is the folder for the pool's private key, and for the attachments of runs under way.
	Data string
	// Browser gives the program and its arguments. Each job brings its own settings.
	Browser browser.Config
	// AllowedHosts, unless empty, are the only hosts that a run may ask for.
	AllowedHosts   origin.Set
	AllowLinkLocal bool
	// Environ holds the robot's own credentials, as os.Environ does.
	Environ []string
	// Vault, if set, is asked first for each credential. The caller closes it.
	Vault *vault.Client
	// Models, if set, opens the model that a job chose, when a step first needs it. Testers read its error.
	Models func(ctx context.Context, name string) (planner.Model, error)
	Log    *slog.Logger
}

// Robot serves one server, once.
type Robot struct {
	config    Config
	instance  string
	key       *seal.Key
	variables *secret.Variables
	browsers  *browserShelf
	studio    *video.Studio
	work      sync.WaitGroup
	// changed is signalled when the robot may have come to the end of its work.
	changed      signal
	vaultChanged signal

	// mu guards the rest, and the state of each job.
	mu       sync.Mutex
	jobs     map[protocol.Lease]*job
	draining bool
	// vaultFault is what Vault last answered, if that keeps the robot from taking runs.
	vaultFault error
	// link is nil while there is no connection, as has been the case since unlinked.
	link     *link
	unlinked time.Time
	lease    time.Duration
}

// New checks the configuration, and makes the pool's key if the robot has none. It starts nothing.
func New(config Config) (*Robot, error) {
	host, _ := os.Hostname()
	config.Name, config.Pool, config.Slots = cmp.Or(config.Name, host, "robot"), cmp.Or(config.Pool, run.DefaultPool), cmp.Or(config.Slots, 1)
	config.Server, config.Log = strings.TrimSuffix(config.Server, "/"), cmp.Or(config.Log, slog.Default())
	switch _, web := origin.Of(config.Server); {
	case !web || strings.ContainsAny(config.Server, "@?# "):
		return nil, errors.New("write the server's address like https://testhand.example.com")
	case config.Token == "" || config.Data == "":
		return nil, errors.New("a robot needs a token and a data folder")
	case !protocol.IsPoolName(config.Pool):
		return nil, errors.New("a pool's name is up to 64 letters, digits, dots and dashes")
	case config.Slots < 1 || config.Slots > protocol.MaxSlots:
		return nil, fmt.Errorf("a robot has from 1 to %d slots", protocol.MaxSlots)
	}
	key, err := loadKey(config.keyFile())
	if err != nil {
		return nil, err
	}
	config.Browser.Settings, config.Browser.RefuseLinkLocal = browser.Settings{}, !config.AllowLinkLocal
	return &Robot{
		config: config, instance: rand.Text(), key: key, variables: secret.Environment(config.Environ),
		browsers: newBrowserShelf(config.Browser, config.Slots), studio: video.NewStudio(config.Browser),
		changed: newSignal(), vaultChanged: newSignal(), jobs: map[protocol.Lease]*job{},
	}, nil
}

// Run serves until the robot has drained, or the server refuses it for good, which is an error.
// If ctx ends, the runs under way are cancelled. No browser is left when it returns.
func (r *Robot) Run(ctx context.Context) error {
	defer r.browsers.close()
	defer r.studio.Close()
	version, err := r.browsers.warm(ctx, browser.Settings{AllowedHosts: r.config.AllowedHosts})
	if ctx.Err() != nil {
		return nil //nolint:nilerr // It was told to stop.
	} else if err != nil {
		return err
	}
	r.sweepAttachments()
	r.checkVault(ctx)
	if exposed(r.config.Server) {
		r.config.Log.Warn("the robot's token, cases and screenshots cross the network unencrypted: use https", "server", r.config.Server)
	}

	online, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	refused := make(chan error, 1)
	r.work.Go(func() { refused <- r.stayConnected(online, version) })
	r.work.Go(func() { r.browsers.closeIdle(online) })
	r.work.Go(func() { r.watchVault(online) })
	err = r.await(ctx, refused)
	r.locked(func() {
		r.draining = true
		for _, j := range r.jobs {
			r.config.Log.Warn("the server never heard how a run ended", "run", j.Run)
			j.forget()
		}
	})
	hangUp()
	r.work.Wait()
	return err
}

// Drain has the robot finish and report the runs that it holds, and take no more. Run then returns.
func (r *Robot) Drain() {
	r.locked(func() {
		r.draining = true
		r.wakeWriter()
	})
	r.changed.raise()
}

// await returns when there is nothing more that the robot can do.
func (r *Robot) await(ctx context.Context, refused <-chan error) error {
	stopped, checks := ctx.Done(), time.Tick(time.Second)
	var limit <-chan time.Time
	for !r.drained() {
		select {
		case err := <-refused:
			return err
		case <-stopped:
			stopped, limit = nil, time.After(lastWords)
			r.Drain()
			r.locked(func() {
				for _, j := range r.jobs {
					j.stop(context.Canceled)
				}
			})
		case <-limit:
			return nil
		case <-r.changed:
		case <-checks:
		}
	}
	return nil
}

func (r *Robot) drained() (done bool) {
	r.locked(func() {
		done = r.draining && (len(r.jobs) == 0 || r.link == nil && time.Since(r.unlinked) > r.lease+drainPatience)
	})
	return done
}

func (r *Robot) locked(work func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	work()
}

// signal wakes one waiter, now or when it next waits.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
