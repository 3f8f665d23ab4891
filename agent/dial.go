package agent

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"time"

	"github.com/gorilla/websocket"

	"testhand/shared/origin"
	"testhand/shared/protocol"
)

const (
	dialLimit = 10 * time.Second
	// The longest pause is short beside a lease, so that a server which comes back finds its runs alive.
	firstPause, longestPause = 25 * time.Millisecond, 3 * time.Second
)

// refusal is a failure that trying again cannot mend.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// stayConnected returns when ctx ends, or with the server's refusal.
func (r *Robot) stayConnected(ctx context.Context, browserVersion string) error {
	var pauses backoff
	var reported string
	for known := false; ctx.Err() == nil; pauses.wait(ctx) {
		conn, err := r.dial(ctx, known)
		if err == nil {
			began := time.Now()
			known, err = true, r.converse(ctx, conn, browserVersion)
			// A server that accepts and then hangs up at once must not be hammered.
			if time.Since(began) > time.Second {
				pauses, reported = 0, ""
			}
		}
		if _, final := errors.AsType[refusal](err); final {
			return err
		}
		if ctx.Err() == nil && err.Error() != reported {
			reported = err.Error()
			r.config.Log.Warn("no connection to the server; trying again", "why", reported)
		}
	}
	return nil
}

// dial takes an answer from anything but a Testhand server for a wrong address, unless the address is known to be right.
func (r *Robot) dial(ctx context.Context, known bool) (*serverConn, error) {
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, TLSClientConfig: r.config.TLS, HandshakeTimeout: dialLimit}
	// New has seen to it that the address starts with http or https.
	address := "ws" + r.config.Server[len("http"):] + protocol.ConnectPath
	socket, reply, err := dialer.DialContext(ctx, address, r.identity())
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted && !known {
		return nil, refusal{fmt.Errorf("%w. Give the robot the certificate of the server's authority", err)}
	}
	if _, plain := errors.AsType[tls.RecordHeaderError](err); plain && !known {
		return nil, refusal{fmt.Errorf("%s answers without TLS. Check the port, and whether the server's address starts with http://", r.config.Server)}
	}
	if reply == nil {
		return nil, err
	}
	defer reply.Body.Close()
	if objection := r.objection(reply, known); objection != nil || err != nil {
		if socket != nil {
			socket.Close()
		}
		if objection != nil {
			return nil, objection
		}
		return nil, fmt.Errorf("the server answered %s", reply.Status)
	}
	return protocol.NewConn[protocol.ToRobot, protocol.FromRobot](socket), nil
}

func (r *Robot) objection(reply *http.Response, known bool) error {
	switch version := reply.Header.Get(protocol.VersionHeader); {
	case version == "" && (known || reply.StatusCode >= 500 || reply.StatusCode == http.StatusTooManyRequests):
		return fmt.Errorf("something in front of the server answered %s", reply.Status)
	case version == "":
		return refusal{fmt.Errorf("%s answered %s, and not as a Testhand server does. Check the address, and that any proxy passes WebSockets on", r.config.Server, reply.Status)}
	case version != protocol.Version:
		return refusal{fmt.Errorf("the server speaks protocol %.20q and this robot %q. Run the same release of Testhand on both", version, protocol.Version)}
	case reply.StatusCode == http.StatusUnauthorized || reply.StatusCode == http.StatusForbidden:
		return refusal{errors.New("the server does not know this robot's token, or has revoked it. An administrator makes one under Settings, Robots; an API token will not do")}
	case reply.StatusCode == http.StatusBadRequest:
		said, _ := io.ReadAll(io.LimitReader(reply.Body, 300))
		return refusal{fmt.Errorf("the server refused the connection: %q. Check that any proxy passes WebSockets on", said)}
	}
	return nil
}

// exposed reports whether an address is plain HTTP to another machine.
func exposed(server string) bool {
	u, err := url.Parse(server)
	return err == nil && u.Scheme == "http" && !origin.Loopback(u.Hostname())
}

func (r *Robot) identity() http.Header {
	return http.Header{"Authorization": {"Bearer " + r.config.Token}, protocol.VersionHeader: {protocol.Version}, protocol.InstanceHeader: {r.instance}}
}

// backoff is the last pause. Each is twice as long, less a random part so that robots do not all return at once.
type backoff time.Duration

func (b *backoff) wait(ctx context.Context) {
	pause := min(max(2*time.Duration(*b), firstPause), longestPause)
	*b = backoff(pause)
	select {
	case <-time.After(pause - rand.N(pause/2)):
	case <-ctx.Done():
	}
}
