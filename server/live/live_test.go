package live_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"testhand/server/live"
	"testhand/server/servertest"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const noRight = "only a tester of this project who may use the run's credentials can steer it"

func TestAnotherProjectsUserCannotWatch(t *testing.T) {
	s := newScene(t)
	other := s.NewProject("Other")
	stranger := s.User(other, store.Tester)
	stranger.Refused(http.StatusNotFound, "", http.MethodGet, s.path(), nil)
	stranger.Refused(http.StatusNotFound, "", http.MethodGet, strings.Replace(s.path(), "{project}", other, 1), nil)
	s.Client("").Refused(http.StatusUnauthorized, "", http.MethodGet, s.path(), nil)
	s.tell(protocol.Live{Ready: true})
	s.wantDemand(false, false)
}

func TestTheRobotFilmsOnlyWhileSomebodyWatches(t *testing.T) {
	s := newScene(t)
	w := s.join(store.Viewer)
	s.wantDemand(false, true)
	w.dial("udp")
	s.wantDemand(true, true)
	w.say(live.FromViewer{Pictures: new(false)})
	s.wantDemand(true, false)
	s.tell(protocol.Live{Ready: true})
	s.wantDemand(true, false)
	must(t, s.Store.RemoveMember(t.Context(), s.Project, w.UserID))
	s.wantDemand(false, false)
}

func TestASlowViewerMissesPicturesAndDelaysNobody(t *testing.T) {
	s := newScene(t)
	slow, quick := s.join(store.Viewer), s.join(store.Viewer)
	s.tell(protocol.Live{Picture: true}, '1')
	slow.wantPicture("1")
	quick.wantPicture("1")
	for _, picture := range []byte("234") {
		s.hear(func(m protocol.Live) bool { return m.Next })
		s.tell(protocol.Live{Picture: true}, picture)
		quick.say(live.FromViewer{Next: true})
		quick.wantPicture(string(picture))
	}
	slow.say(live.FromViewer{Next: true})
	slow.wantPicture("4")

	s.tell(protocol.Live{Picture: true, Final: true}, '5')
	s.robot.Finish(s.job, run.Passed)
	slow.wantPicture("5")
	slow.until(func(s live.State) bool { return s.Ended })
}

func TestOnlyTheControllersInputReachesTheRobot(t *testing.T) {
	for _, network := range []string{"udp", "tcp"} {
		t.Run(network, func(t *testing.T) {
			s := newScene(t)
			onlooker, first, second := s.join(store.Viewer), s.join(store.Tester), s.join(store.Tester)
			onlookers := onlooker.dial(network)
			for _, do := range []protocol.Verb{protocol.DoTake, protocol.DoPause, protocol.DoKeyDown} {
				onlooker.do(do)
				onlooker.wantRefusal(noRight)
				must(t, onlookers.SendText(`{"do":"`+string(do)+`"}`))
				onlooker.wantRefusal(noRight)
			}
			first.do(protocol.DoKeyDown)
			first.wantRefusal("take control first")
			first.do(protocol.DoDrop)
			first.wantRefusal(noRight)

			first.take()
			onlooker.until(func(s live.State) bool { return s.Controller == "A tester" && !s.InControl && !s.MayControl })
			for _, do := range []protocol.Verb{protocol.DoTake, protocol.DoResume, protocol.DoHandBack, protocol.DoKeyDown} {
				second.do(do)
				second.wantRefusal("A tester is in control")
			}
			must(t, first.dial(network).SendText(`{"do":"text","text":"marker","run":"another","by":"Somebody else"}`))
			if got := s.wantCommands(protocol.DoTake, protocol.DoText); got.Text != "marker" || got.Run != s.job.Run || got.By != "A tester" {
				t.Errorf("the robot got %#v", got)
			}
			first.do(protocol.DoHandBack)
			s.wantCommands(protocol.DoHandBack)
			second.take()

			log, err := s.Store.AuditLog(t.Context(), s.Project, store.Paging{Limit: 100})
			must(t, err)
			var deeds []string
			for _, entry := range slices.Backward(log.Items) {
				if entry.Subject == s.job.Run {
					deeds = append(deeds, entry.Action+" "+entry.UserID)
				}
			}
			if want := []string{"run.take " + first.UserID, "run.hand_back " + first.UserID, "run.take " + second.UserID}; !slices.Equal(deeds, want) {
				t.Errorf("the audit log has %q, want %q", deeds, want)
			}
			if text, _ := json.Marshal(log); bytes.Contains(text, []byte("marker")) {
				t.Error("the audit log has what was typed")
			}
		})
	}
}

func TestTheSeatIsKeptAWhileForAControllerWhoDropsOut(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	first, second := s.join(store.Tester), s.join(store.Tester)
	first.take()
	first.conn.Close()
	s.wantCommands(protocol.DoTake, protocol.DoDrop)
	first = s.rejoin(first.Client)
	first.take()
	first.conn.Close()
	s.wantCommands(protocol.DoTake, protocol.DoDrop)
	second.until(func(s live.State) bool { return s.Controller != "" })
	second.until(func(s live.State) bool { return s.Controller == "" })
	second.take()
}

func TestATurnEndsWithTheRightOrAtTheRobotsWord(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	w := s.join(store.Tester)
	w.take()
	// The first of these is older than the turn.
	s.tell(protocol.Live{Control: &protocol.ControlState{}})
	s.tell(protocol.Live{Control: &protocol.ControlState{Controller: "A tester", Paused: true}})
	w.until(func(s live.State) bool { return s.InControl && s.Control != nil && s.Control.Paused })
	s.tell(protocol.Live{Control: &protocol.ControlState{}})
	w.until(func(s live.State) bool { return !s.InControl && s.Controller == "" })

	w.take()
	must(t, s.Store.SetMember(t.Context(), s.Project, w.UserID, store.Viewer))
	s.wantCommands(protocol.DoTake, protocol.DoTake, protocol.DoDrop)
	w.do(protocol.DoKeyDown)
	w.wantRefusal(noRight)
}

func TestARobotThatComesBackLearnsWhoIsInControl(t *testing.T) {
	s := newScene(t)
	s.tell(protocol.Live{Ready: true, Control: &protocol.ControlState{Controller: "Somebody who left"}})
	s.wantCommands(protocol.DoDrop)
	s.join(store.Tester).take()
	s.tell(protocol.Live{Ready: true})
	s.wantCommands(protocol.DoTake, protocol.DoTake)
}

func TestBadMessagesAreRefusedAndQuoteNothing(t *testing.T) {
	s := newScene(t)
	w := s.join(store.Tester)
	w.take()
	for message, refusal := range map[string]string{
		`{"command":{"do":"text","x":"marker"}}`: "that message is not JSON of the right shape",
		`{"command":{"do":"marker"}}`:            "do: there is no such command",
		`{"command":{"do":"down","x":2}}`:        "x and y must be between 0 and 1",
		`{"offer":{"number":1,"sdp":"marker"}}`:  "the offer of WebRTC could not be answered",
	} {
		must(t, w.conn.WriteMessage(websocket.TextMessage, []byte(message)))
		w.wantRefusal(refusal)
	}
	w.do(protocol.DoHandBack)
	s.wantCommands(protocol.DoTake, protocol.DoHandBack)
}

func TestBadSettingsAreRefused(t *testing.T) {
	for words, settings := range map[string]live.Settings{
		"the video address":        {Listen: "8189"},
		"the public video address": {PublicAddress: "0.0.0.0"},
		"the ICE server http://":   {ICEServers: []protocol.ICEServer{{URLs: []string{"http://127.0.0.1"}}}},
		"TESTHAND_TURN_USERNAME":   {ICEServers: []protocol.ICEServer{{URLs: []string{"turn:127.0.0.1"}}}},
	} {
		if _, err := live.New(live.Config{Settings: settings}); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func TestSteeringNeedsTheRightToTheRunsCredentials(t *testing.T) {
	s := newScene(t, testcase.Step{Action: "Log in as <<credential:clerk>>"})
	granted, other := s.User(s.Project, store.Tester), s.User(s.Project, store.Tester)
	folder := servertest.Call[store.Project](s.Admin, "GET", "/api/projects/{project}", nil).Settings.CredentialFolder
	s.Admin.Must("PUT", "/api/credential-folders/"+folder, map[string][]string{"projects": {}, "users": {granted.UserID}})
	w := s.rejoin(other)
	w.do(protocol.DoTake)
	w.wantRefusal(noRight)
	s.rejoin(granted).take()
}
