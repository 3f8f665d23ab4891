package cli

import (
	"net"
	"os"

	"testhand/server/live"
	"testhand/shared/protocol"
)

// videoFlags say how live video reaches the server and its viewers.
type videoFlags struct {
	VideoListen  string   `placeholder:"HOST:PORT" help:"Where to listen for live video, on UDP and TCP (default: any free port of --listen's host)."`
	VideoAddress string   `placeholder:"HOST[:PORT]" help:"Where viewers reach that port, if the server is behind NAT."`
	ICEServer    []string `name:"ice-server" placeholder:"URL" help:"A STUN or TURN server for viewers and robots, such as turn:relay.example.com:3478."`
}

// settings takes the address that HTTP listens on.
func (f videoFlags) settings(listen string) live.Settings {
	settings := live.Settings{Listen: f.VideoListen, PublicAddress: f.VideoAddress}
	if host, _, err := net.SplitHostPort(listen); f.VideoListen == "" && err == nil {
		settings.Listen = net.JoinHostPort(host, "0")
	}
	if len(f.ICEServer) > 0 {
		settings.ICEServers = []protocol.ICEServer{{
			URLs: f.ICEServer, Username: os.Getenv("TESTHAND_TURN_USERNAME"), Credential: os.Getenv("TESTHAND_TURN_TOKEN"),
		}}
	}
	return settings
}
