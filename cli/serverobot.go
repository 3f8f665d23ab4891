package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"time"

	"testhand/agent"
	"testhand/server"
	"testhand/server/store"
	"testhand/shared/run"
)

// ownRobotVault starts the variables with which a server's own robot signs in to Vault: the server's cannot read.
const ownRobotVault = "TESTHAND_ROBOT_VAULT"

// ownRobotFlags describe the robots that a server starts for itself.
type ownRobotFlags struct {
	Robots int `default:"1" placeholder:"N" help:"How many robots of its own the server starts (default: ${default})."`
	Slots  int `default:"4" placeholder:"N" help:"How many runs each of them takes at once (default: ${default})."`
	robotFlags
}

// startRobots starts the server's own robots, which speak to it as any other does, on a loopback port that needs no TLS.
// Environ adds to their credentials. Stop gives their runs a little time to finish.
func (c serveCommand) startRobots(ctx context.Context, opened *server.Server, at net.Addr, environ []string, log *slog.Logger) (stop func(), err error) {
	if c.Robots <= 0 {
		return func() {}, nil
	}
	config, err := c.config()
	if err == nil {
		config.Vault, err = c.open(ownRobotVault)
	}
	if err != nil {
		return nil, fmt.Errorf("the server's own robot cannot start: %w\nTo serve with other robots only, add --robots 0", err)
	}
	config.Token, config.Pool, config.Slots, config.Data = rand.Text(), run.DefaultPool, c.Slots, filepath.Join(c.Data, "robot")
	config.Environ = append(config.Environ, environ...)
	listener, err := net.Listen("tcp", anyLoopbackPort)
	if err != nil {
		return nil, err
	}
	config.Server = "http://" + listener.Addr().String()
	private := &http.Server{Handler: opened.Handler(), ReadHeaderTimeout: 10 * time.Second}
	go private.Serve(listener) //nolint:errcheck // It ends with Close.

	var robots []*agent.Robot
	var running sync.WaitGroup
	working, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop = func() {
		for _, robot := range robots {
			robot.Drain()
		}
		defer time.AfterFunc(shutdownLimit, cancel).Stop()
		running.Wait()
		cancel()
		revokeOwnToken(context.WithoutCancel(ctx), opened, config.Token)
		if private.Close(); config.Vault != nil {
			config.Vault.Close()
		}
	}
	// A token replaces the one of the same name, which must not be that of another server of the same database.
	host, _ := os.Hostname()
	err = opened.Auth.AdoptRobotToken(ctx, fmt.Sprintf("The server's own robot (%s, %s)", host, at), config.Token)
	for i := 0; i < c.Robots && err == nil; i++ {
		config.Name, config.Log = "built-in", log
		if c.Robots > 1 {
			config.Name = fmt.Sprintf("built-in %d", i+1)
		}
		var robot *agent.Robot
		if robot, err = agent.New(config); err == nil {
			robots = append(robots, robot)
			running.Go(func() {
				if err := robot.Run(working); err != nil && !errors.Is(err, context.Canceled) {
					log.Error("the server's own robot has stopped", "error", err)
				}
			})
		}
	}
	if err != nil {
		stop()
	}
	return stop, err
}

// revokeOwnToken only tidies the list of tokens, so it may fail: nobody else has the secret.
func revokeOwnToken(ctx context.Context, opened *server.Server, secret string) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if token, err := opened.Auth.Robot(ctx, secret); err == nil {
		_, _ = opened.Store.RevokeToken(ctx, store.RobotToken, "", token.ID)
	}
}
