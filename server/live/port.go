package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"

	"github.com/pion/ice/v4"
	"github.com/pion/webrtc/v4"

	"testhand/shared/rtc"
)

const (
	socketBufferBytes = 4 << 20
	// slowPeerBytes is how far a peer on TCP may fall behind before it loses packets.
	slowPeerBytes = 512 << 10
	// freePortTries is for a port that is free for TCP and turns out to be taken for UDP.
	freePortTries = 5
)

// port is where every WebRTC connection comes in. It only answers, and dials nobody.
type port struct {
	api     *webrtc.API
	udp     ice.UDPMux
	tcp     ice.TCPMux
	address string
	// public holds the candidates of the public address, as lines of a description.
	public string
}

func listen(settings Settings) (p *port, err error) {
	address, err := net.ResolveTCPAddr("tcp", cmp.Or(settings.Listen, "127.0.0.1:0"))
	if err != nil {
		return nil, fmt.Errorf("the video address %s: write it like 0.0.0.0:8189", settings.Listen)
	}
	for range freePortTries {
		if p, err = open(address); err == nil || address.Port != 0 {
			break
		}
	}
	if err != nil {
		return nil, fmt.Errorf("listening for video: %w", err)
	}
	if p.public, err = p.candidatesAt(settings.PublicAddress); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func open(address *net.TCPAddr) (*port, error) {
	listener, err := net.ListenTCP("tcp", address)
	if err != nil {
		return nil, err
	}
	ours := func(ip net.IP) bool { return address.IP == nil || address.IP.IsUnspecified() || address.IP.Equal(ip) }
	log := rtc.Quiet().NewLogger("")
	p := &port{address: listener.Addr().String()}
	p.udp, err = ice.NewMultiUDPMuxFromPort(listener.Addr().(*net.TCPAddr).Port,
		ice.UDPMuxFromPortWithIPFilter(func(ip net.IP) bool { return ours(ip) && !ip.IsLinkLocalUnicast() }),
		ice.UDPMuxFromPortWithLoopback(), ice.UDPMuxFromPortWithLogger(log),
		ice.UDPMuxFromPortWithReadBufferSize(socketBufferBytes), ice.UDPMuxFromPortWithWriteBufferSize(socketBufferBytes))
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	p.tcp = ice.NewTCPMuxDefault(ice.TCPMuxParams{Listener: listener, Logger: log, ReadBufferSize: 256, WriteBufferSize: slowPeerBytes})
	var settings webrtc.SettingEngine
	settings.SetLite(true)
	settings.DisableActiveTCP(true)
	settings.SetIPFilter(ours)
	settings.SetICEUDPMux(p.udp)
	settings.SetICETCPMux(p.tcp)
	if p.api, err = rtc.NewAPI(settings); err != nil {
		return nil, errors.Join(err, p.close())
	}
	return p, nil
}

func (p *port) close() error { return errors.Join(p.udp.Close(), p.tcp.Close()) }

func (p *port) candidatesAt(public string) (string, error) {
	if public == "" {
		return "", nil
	}
	if _, _, err := net.SplitHostPort(public); err != nil {
		_, own, _ := net.SplitHostPort(p.address)
		public = net.JoinHostPort(strings.Trim(public, "[]"), own)
	}
	address, err := net.ResolveUDPAddr("udp", public)
	if err != nil || address.IP == nil || address.IP.IsUnspecified() || address.Port == 0 {
		return "", fmt.Errorf("the public video address %s cannot be found: write it like 203.0.113.7 or video.example.com:8189", public)
	}
	at := address.IP.String() + " " + strconv.Itoa(address.Port) + " typ host"
	return "a=candidate:1 1 udp 2130706430 " + at + "\r\na=candidate:2 1 tcp 1671430142 " + at + " tcptype passive\r\n", nil
}

// forRobot adds the public address to an answer. A robot may well be beside the server.
func (p *port) forRobot(sdp string) string {
	const before = "a=ice-ufrag:"
	if media := strings.Index(sdp, "\r\nm="); media >= 0 {
		return sdp[:media] + strings.Replace(sdp[media:], before, p.public+before, 1)
	}
	return sdp
}

// forViewer gives an answer the public address alone, if there is one.
func (p *port) forViewer(sdp string) string {
	if p.public == "" {
		return sdp
	}
	return p.forRobot(withoutAddresses(sdp))
}

// newPeer returns a connection that the caller must close, and a context that ends with it or with ctx.
func (p *port) newPeer(ctx context.Context, connected func()) (*webrtc.PeerConnection, context.Context, error) {
	peer, err := p.api.NewPeerConnection(webrtc.Configuration{})
	if err != nil {
		return nil, nil, err
	}
	ctx, end := context.WithCancel(ctx)
	peer.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		switch state {
		case webrtc.PeerConnectionStateConnected:
			connected()
		case webrtc.PeerConnectionStateFailed, webrtc.PeerConnectionStateClosed:
			end()
		}
	})
	return peer, ctx, nil
}

// answer answers an offer, and ignores the addresses in it: the peer is whoever comes in with its password.
func answer(ctx context.Context, peer *webrtc.PeerConnection, offer string) (string, error) {
	if err := peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: withoutAddresses(offer)}); err != nil {
		return "", err
	}
	own, err := peer.CreateAnswer(nil)
	if err != nil {
		return "", err
	}
	gathered := webrtc.GatheringCompletePromise(peer)
	if err := peer.SetLocalDescription(own); err != nil {
		return "", err
	}
	select {
	case <-gathered:
		return peer.LocalDescription().SDP, nil
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
}

func withoutAddresses(sdp string) string {
	var kept strings.Builder
	for line := range strings.Lines(sdp) {
		if !strings.HasPrefix(line, "a=candidate:") && !strings.HasPrefix(line, "a=end-of-candidates") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
