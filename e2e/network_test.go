//go:build linux

package e2e

import (
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
)

// blankPath is an empty page of a door's own origin.
const blankPath = "/blank"

// door is a proxy for a server, whose connections can be cut. It signs requests with a token, if it has one.
type door struct {
	*httptest.Server
	open atomic.Pointer[opening]
}

type opening struct {
	context.Context
	cut func()
}

func newDoor(t testing.TB, address, token string) *door {
	to, err := url.Parse(address)
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(to)
	proxy.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) }
	proxy.ErrorLog = log.New(io.Discard, "", 0) // Tabs close in the middle of replies.
	d := &door{}
	d.cut()
	d.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == blankPath {
			w.Header().Set("Cross-Origin-Opener-Policy", "same-origin") // As the web app's, so that it can look into one that it opens.
			fmt.Fprint(w, "<!doctype html><body>")
			return
		}
		if token != "" {
			r.Header.Set("Authorization", "Bearer "+token)
		}
		proxy.ServeHTTP(w, r.WithContext(d.open.Load()))
	}))
	t.Cleanup(func() {
		d.cut()
		d.Close()
	})
	return d
}

// cut ends the requests and WebSockets that are open. Later ones pass.
func (d *door) cut() {
	ctx, cut := context.WithCancel(context.Background())
	if old := d.open.Swap(&opening{ctx, cut}); old != nil {
		old.cut()
	}
}

// wire stands at a server's public video address, and loses a share of the packets in both directions.
// It refuses TCP.
type wire struct {
	front       *net.UDPConn
	percentLost atomic.Int64
	lost        atomic.Int64
}

func newWiredCluster(t testing.TB) (*cluster, *wire) {
	loopback := net.UDPAddrFromAddrPort(netip.MustParseAddrPort("127.0.0.1:0"))
	front, err := net.ListenUDP("udp", loopback)
	must(t, err)
	w := &wire{front: front}
	video := freeAddress(t)
	c := newCluster(t, nil, "--video-listen", video, "--video-address", front.LocalAddr().String())
	var work sync.WaitGroup
	work.Go(func() { w.carry(video) })
	t.Cleanup(func() {
		front.Close()
		work.Wait()
	})
	return c, w
}

func (w *wire) passes(random *rand.Rand) bool {
	if random.Int64N(100) >= w.percentLost.Load() {
		return true
	}
	w.lost.Add(1)
	return false
}

func (w *wire) carry(server string) {
	backs := map[netip.AddrPort]net.Conn{}
	for packet, random := make([]byte, 1500), rand.New(rand.NewPCG(1, 1)); ; {
		n, client, err := w.front.ReadFromUDPAddrPort(packet)
		if err != nil {
			return
		}
		if backs[client] == nil {
			if backs[client], err = net.Dial("udp", server); err != nil {
				return
			}
			defer backs[client].Close()
			go w.carryBack(backs[client], client)
		}
		if w.passes(random) {
			_, _ = backs[client].Write(packet[:n])
		}
	}
}

func (w *wire) carryBack(back net.Conn, client netip.AddrPort) {
	for packet, random := make([]byte, 1500), rand.New(rand.NewPCG(2, 2)); ; {
		n, err := back.Read(packet)
		if err != nil {
			return
		}
		if w.passes(random) {
			_, _ = w.front.WriteToUDPAddrPort(packet[:n], client)
		}
	}
}
