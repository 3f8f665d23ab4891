package live_test

import (
	"encoding/json"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/pion/webrtc/v4"

	"testhand/server/live"
	"testhand/server/runs"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/rtc"
	"testhand/shared/testcase"
)

// patience is far more than a busy machine needs.
const patience = 90 * time.Second

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// scene is a run that a simulated robot has started.
type scene struct {
	*servertest.Server
	t     *testing.T
	robot *servertest.Robot
	job   protocol.Job
}

func newScene(t *testing.T, steps ...testcase.Step) *scene {
	s := &scene{Server: servertest.Start(t, servertest.Quiet), t: t}
	s.robot = s.Robot(1)
	s.Admin.Execute(runs.Order{Selection: &store.Selection{Cases: []string{s.Case(store.CaseContent{Case: testcase.Case{Title: "Watched", Steps: steps}})}}})
	s.job = s.robot.Start()
	return s
}

func (s *scene) path() string { return "/api/projects/{project}/runs/" + s.job.Run + "/live" }

func (s *scene) tell(message protocol.Live, payload ...byte) {
	message.Run = s.job.Run
	must(s.t, s.robot.Conn.Send(protocol.FromRobot{Live: &message}, payload))
}

func (s *scene) hear(wanted func(protocol.Live) bool) protocol.Live {
	return *s.robot.Await(func(m protocol.ToRobot) bool { return m.Live != nil && wanted(*m.Live) }).Live
}

func (s *scene) wantDemand(video, pictures bool) {
	s.t.Helper()
	if got := s.hear(func(m protocol.Live) bool { return m.Demand != nil }).Demand; got.Video != video || got.Pictures != pictures {
		s.t.Fatalf("the demand is %+v", *got)
	}
}

// wantCommands wants these to be the very next that the robot gets.
func (s *scene) wantCommands(verbs ...protocol.Verb) (last protocol.Command) {
	s.t.Helper()
	for _, do := range verbs {
		if last = *s.robot.Await(func(m protocol.ToRobot) bool { return m.Command != nil }).Command; last.Do != do {
			s.t.Fatalf("the robot got %s, want %s", last.Do, do)
		}
	}
	return last
}

// watcher speaks a viewer's protocol a message at a time.
type watcher struct {
	*servertest.Client
	t    *testing.T
	conn *websocket.Conn
}

func (s *scene) join(role store.Role) *watcher { return s.rejoin(s.User(s.Project, role)) }

func (s *scene) rejoin(user *servertest.Client) *watcher {
	w := &watcher{Client: user, t: s.t, conn: user.Dial(s.path())}
	w.until(func(s live.State) bool { return s.Started })
	return w
}

func (w *watcher) say(message live.FromViewer) { must(w.t, w.conn.WriteJSON(message)) }

func (w *watcher) do(verb protocol.Verb) {
	w.say(live.FromViewer{Command: &protocol.Command{Do: verb}})
}

func (w *watcher) await(wanted func(message live.ToViewer, picture []byte) bool) (live.ToViewer, []byte) {
	w.t.Helper()
	must(w.t, w.conn.SetReadDeadline(time.Now().Add(patience)))
	for {
		var message live.ToViewer
		kind, data, err := w.conn.ReadMessage()
		must(w.t, err)
		if kind == websocket.TextMessage {
			must(w.t, json.Unmarshal(data, &message))
			data = nil
		}
		if wanted(message, data) {
			return message, data
		}
	}
}

func (w *watcher) until(wanted func(live.State) bool) {
	w.t.Helper()
	w.await(func(m live.ToViewer, _ []byte) bool { return m.State != nil && wanted(*m.State) })
}

func (w *watcher) take() {
	w.t.Helper()
	w.do(protocol.DoTake)
	w.until(func(s live.State) bool { return s.InControl })
}

func (w *watcher) wantRefusal(words string) {
	w.t.Helper()
	if got, _ := w.await(func(m live.ToViewer, _ []byte) bool { return m.Refusal != "" }); got.Refusal != words {
		w.t.Errorf("the refusal is %q, want %q", got.Refusal, words)
	}
}

func (w *watcher) wantPicture(want string) {
	w.t.Helper()
	if _, got := w.await(func(_ live.ToViewer, picture []byte) bool { return picture != nil }); string(got) != want {
		w.t.Errorf("the picture is %q, want %q", got, want)
	}
}

// dial connects by WebRTC over one network, and returns the data channel once it is open.
func (w *watcher) dial(network string) *webrtc.DataChannel {
	var settings webrtc.SettingEngine
	settings.SetIPFilter(net.IP.IsLoopback)
	api, err := rtc.NewAPI(settings)
	must(w.t, err)
	peer, err := api.NewPeerConnection(webrtc.Configuration{})
	must(w.t, err)
	w.t.Cleanup(func() { peer.Close() })
	_, err = peer.AddTransceiverFromKind(webrtc.RTPCodecTypeVideo, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionRecvonly})
	must(w.t, err)
	channel, err := peer.CreateDataChannel("commands", nil)
	must(w.t, err)
	open := make(chan struct{})
	channel.OnOpen(func() { close(open) })
	offer, err := peer.CreateOffer(nil)
	must(w.t, err)
	must(w.t, peer.SetLocalDescription(offer))
	w.say(live.FromViewer{Offer: &protocol.Description{Number: 1, SDP: offer.SDP}})
	reply, _ := w.await(func(m live.ToViewer, _ []byte) bool { return m.Answer != nil })
	var answer string
	for line := range strings.Lines(reply.Answer.SDP) {
		if !strings.HasPrefix(line, "a=candidate:") || strings.Contains(line, " "+network+" ") {
			answer += line
		}
	}
	must(w.t, peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: answer}))
	select {
	case <-open:
	case <-time.After(patience):
		w.t.Fatal("the data channel never opened")
	}
	return channel
}
