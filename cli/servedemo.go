package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"

	"testhand/demo"
	"testhand/server"
	"testhand/server/store"
)

const usualListen = "127.0.0.1:8080"

type serveDemoFlags struct {
	Demo     bool     `help:"Serve the demo shop too, with a project of its cases, and print a link to it."`
	DemoBug  []string `placeholder:"NAME" help:"Switch a bug of the demo shop on, to see it caught. --demo-bug list names them."`
	DemoSMTP string   `name:"demo-smtp" placeholder:"HOST:PORT" help:"Give the demo shop a sign-up, which sends its mail here."`
}

// logLevel keeps routine lines from burying the demo's link.
func (f serveDemoFlags) logLevel() slog.Level {
	if f.Demo {
		return slog.LevelWarn
	}
	return slog.LevelInfo
}

// servedDemo is a server's demo. The zero value is none.
type servedDemo struct {
	demoShop
	// link signs in once, and leads to its cases.
	link string
}

// prepareDemo checks the flags before anything is made, and gives the demo another port if the usual one is busy.
func (c *serveCommand) prepareDemo() (bugs []demo.Bug, err error) {
	if bugs, err = demoBugs("--demo-bug", c.DemoBug); err != nil {
		return nil, err
	} else if len(bugs) > 0 && !c.Demo {
		return nil, errors.New("--demo-bug needs --demo")
	}
	if c.Demo && c.Listen == usualListen && c.PublicURL == "" {
		if probe, err := net.Listen("tcp", c.Listen); err == nil {
			return bugs, probe.Close()
		}
		c.Listen = anyLoopbackPort
	}
	return bugs, nil
}

func (f serveDemoFlags) openDemo(ctx context.Context, opened *server.Server, bugs []demo.Bug) (served servedDemo, err error) {
	if !f.Demo {
		return served, nil
	}
	cases, err := demoCases(false)
	if err != nil {
		return served, err
	}
	// On a new server, the cases have no other author.
	if _, err := opened.Auth.LocalAdministrator(ctx); err != nil {
		return served, err
	}
	last, err := opened.Store.Demo(ctx)
	if err != nil {
		return served, err
	}
	listener, err := listenAgain(last.Address)
	if err != nil {
		return served, err
	}
	shop := serveShop(listener, demo.Config{Bugs: bugs, SMTP: f.DemoSMTP, Password: cmp.Or(os.Getenv("TESTHAND_DEMO_PASSWORD"), rand.Text())})
	made, err := opened.Store.RefreshDemo(ctx, store.DemoContent{Name: "Demo shop", Address: shop.address, Credential: demoCredential, Cases: cases})
	var link string
	if err == nil {
		link, err = opened.Auth.DemoLink(ctx, made.Project)
	}
	if err != nil {
		return served, errors.Join(fmt.Errorf("--demo: %w", err), shop.Close())
	}
	return servedDemo{shop, strings.Replace(link, "#", "?next=/p/"+made.Project+"/cases#", 1)}, nil
}

// listenAgain prefers the shop's last port, to which credentials may be bound.
func listenAgain(address string) (net.Listener, error) {
	if hostPort, known := strings.CutPrefix(address, "http://"); known {
		if listener, err := net.Listen("tcp", hostPort); err == nil {
			return listener, nil
		}
	}
	return net.Listen("tcp", anyLoopbackPort)
}

func (d servedDemo) close() {
	if d.Server != nil {
		_ = d.Close() // The shop keeps nothing.
	}
}

// greet says where to go: to the demo, or else to the server and, at its first start, to its set-up.
func (d servedDemo) greet(ctx context.Context, opened *server.Server, address string) error {
	if d.link == "" {
		fmt.Println("Testhand is at", address)
		return printSetUpLink(ctx, opened, address)
	}
	fmt.Printf("Testhand is running, until you press Ctrl+C. Open this link, which signs you in once:\n%s%s\n", address, d.link)
	return nil
}
