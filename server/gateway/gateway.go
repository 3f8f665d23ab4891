// Package gateway is the server's side of the robots' connections.
package gateway

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/gorilla/websocket"

	"testhand/server/auth"
	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/runs"
	"testhand/server/store"
	"testhand/shared/protocol"
)

const minInstanceLength = 16

// Tokens knows the robots' tokens. One that is unknown or revoked is a refusal.
type Tokens interface {
	Robot(ctx context.Context, token string) (store.Token, error)
}

// Config is what a Gateway works with.
type Config struct {
	Runs   *runs.Service
	Tokens Tokens
	Log    *slog.Logger
	// PeerURL is where other servers reach this one.
	PeerURL string
	// Mailbox is nil if the test mailbox is off.
	Mailbox *store.Mailbox
	// Live, if set, gets the live messages of the runs that a robot holds. It must not wait.
	Live func(robot string, message protocol.Live, payload []byte)
}

// Gateway holds the connected robots, and gives them runs.
type Gateway struct {
	Config
	// ctx ends with Close.
	ctx  context.Context
	stop context.CancelFunc
	work sync.WaitGroup

	// mu guards the pools, and what their robots hold.
	mu    sync.Mutex
	pools map[string]*pool
}

// New returns a Gateway, and adds the robots' routes to a router.
func New(router gin.IRoutes, config Config) *Gateway {
	g := &Gateway{Config: config, pools: map[string]*pool{}}
	g.ctx, g.stop = context.WithCancel(context.Background())
	router.GET(protocol.ConnectPath, g.guarded(g.connect))
	router.GET(protocol.RunsPath+":run/attachments/:digest", g.guarded(g.attachment))
	router.Match([]string{http.MethodGet, http.MethodPost}, protocol.RunsPath+":run"+protocol.MailboxPath, g.guarded(g.mail))
	return g
}

// Close disconnects the robots. They keep the runs that they have started, and report to the next server.
func (g *Gateway) Close() {
	g.mu.Lock()
	g.stop()
	g.mu.Unlock()
	g.work.Wait()
}

// identity is who a request is from.
type identity struct {
	robot, secret string
	token         store.Token
}

func (g *Gateway) guarded(handler func(*gin.Context, identity) error) gin.HandlerFunc {
	return func(c *gin.Context) {
		c.Header(protocol.VersionHeader, protocol.Version)
		who, err := g.identify(c.Request)
		if err == nil {
			err = handler(c, who)
		}
		if refused, isRefusal := errors.AsType[*refusal.Error](err); isRefusal {
			c.String(refused.Status, "%s", refused.Message)
		} else if err != nil {
			g.Log.Error("a robot's request failed", "error", err)
			c.String(http.StatusServiceUnavailable, "The server could not do that. Its log says why.")
		}
	}
}

func (g *Gateway) identify(request *http.Request) (who identity, err error) {
	if version := request.Header.Get(protocol.VersionHeader); version != protocol.Version {
		return who, refusal.New(http.StatusUpgradeRequired, "", "The server speaks protocol %s and the robot %.20q. Run the same release on both.", protocol.Version, version)
	}
	who.secret = auth.Bearer(request.Header)
	if who.token, err = g.Tokens.Robot(request.Context(), who.secret); err != nil {
		return who, err
	}
	instance := request.Header.Get(protocol.InstanceHeader)
	if len(instance) < minInstanceLength {
		return who, refusal.New(http.StatusBadRequest, "", "The header %s needs at least %d characters.", protocol.InstanceHeader, minInstanceLength)
	}
	// Robots share tokens, and people see IDs, so neither is enough to pass for another robot.
	who.robot = fmt.Sprintf("%.12x", sha256.Sum256([]byte(who.token.ID+"/"+instance)))
	return who, nil
}

func (g *Gateway) connect(c *gin.Context, who identity) error {
	g.mu.Lock()
	closed := g.ctx.Err() != nil
	if !closed {
		g.work.Add(1)
		defer g.work.Done()
	}
	g.mu.Unlock()
	if closed {
		return refusal.New(http.StatusServiceUnavailable, "", "The server is shutting down.")
	}
	socket, err := (&websocket.Upgrader{}).Upgrade(c.Writer, c.Request, http.Header{protocol.VersionHeader: {protocol.Version}})
	if err == nil {
		g.serve(protocol.NewConn[protocol.FromRobot, protocol.ToRobot](socket), who)
	}
	return nil // The upgrader has answered.
}

func (g *Gateway) attachment(c *gin.Context, who identity) error {
	r, err := g.Runs.Store.HeldRun(c, who.robot, c.Param("run"))
	if err != nil {
		return err
	}
	frozen, err := g.Runs.Store.RunCase(c, r.ID)
	if err != nil {
		return err
	}
	if !slices.Contains(slices.Collect(maps.Values(frozen.Attachments)), c.Param("digest")) {
		return refusal.NotFound("attachment")
	}
	file, err := g.Runs.Blobs.Get(c, blob.AttachmentKey(r.ProjectID, c.Param("digest")))
	if err != nil {
		return err
	}
	defer file.Close()
	c.Header("Content-Type", "application/octet-stream")
	http.ServeContent(c.Writer, c.Request, "", time.Time{}, file)
	return nil
}
