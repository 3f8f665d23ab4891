//go:build linux

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"github.com/pion/webrtc/v4"

	"testhand/server/live"
	"testhand/server/store"
	"testhand/shared/protocol"
	"testhand/shared/rtc"
	"testhand/shared/run"
)

const (
	measuredFor = 4 * time.Second
	// roughly is how near a colour must be to be seen. A change is exact only some frames later.
	roughly = 40
)

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// BenchmarkVideo measures a 1280x720 page that hides a secret, as most runs' pages do.
func BenchmarkVideo(b *testing.B) {
	c := newCluster(b, nil)
	robot := c.robot([]string{"TESTHAND_CREDENTIAL_A_PASSWORD=" + marker, "TESTHAND_CREDENTIAL_A_ORIGINS=http://127.0.0.1:*"})
	a := newApp(b, scrolling+fmt.Sprintf(`<div id="swatch" style="position: fixed; top: 0; left: 0; width: 32px; height: 32px"></div>
		<script>let clicks = 0; onclick = () => swatch.style.background = clicks++ %% 2 ? %q : %q</script>`, yellow, green))
	v := c.viewer()
	settings := a.settings()
	settings.AskSeconds = new(3600)
	r := c.execute(caseOf("Open the app", "Do as you please"), settings)
	c.await(r, store.Paused)

	b.Run("FirstFrame", func(b *testing.B) {
		v := v.in(b)
		var pictures, videos []float64
		for b.Loop() {
			v.watch(r)
			pictures = append(pictures, ask[float64](v, "shownBy", []string{"pictures", "video"}))
			videos = append(videos, ask[float64](v, "shownBy", []string{"video"}))
			v.do("leave")
			time.Sleep(500 * time.Millisecond) // The robot stops filming.
		}
		b.ReportMetric(videos[0], "ms-to-video-cold")
		b.ReportMetric(median(pictures), "ms-to-picture")
		b.ReportMetric(median(videos), "ms-to-video")
	})
	b.Run("ClickToPicture", func(b *testing.B) {
		v := v.in(b)
		v.watch(r).until(playsVideo)
		v.send(protocol.Command{Do: protocol.DoTake})
		v.until(func(s viewState) bool { return s.InControl && s.Control.Paused })
		var delays []float64
		for b.Loop() {
			for _, next := range slices.Repeat([]colour{green, yellow}, 4) {
				time.Sleep(370 * time.Millisecond) // The page is still again.
				delays = append(delays, ask[float64](v, "untilColour", next, click(0.99, 0.5)[1:], roughly))
			}
		}
		b.ReportMetric(median(delays), "ms-median")
		b.ReportMetric(slices.Max(delays), "ms-worst")
	})
	a.do("scroll(true)")
	b.Run("Scrolling", func(b *testing.B) {
		v := v.in(b)
		v.watch(r).until(playsVideo)
		before := ask[received](v, "received")
		for b.Loop() {
			time.Sleep(measuredFor)
		}
		after := ask[received](v, "received")
		seconds := (after.Timestamp - before.Timestamp) / 1000
		b.ReportMetric(float64(after.FramesDecoded-before.FramesDecoded)/seconds, "frames/s")
		b.ReportMetric(float64(after.BytesReceived-before.BytesReceived)*8/1e6/seconds, "Mbit/s")
	})
	v.do("leave")
	for _, viewers := range []int{0, 1, 10} {
		b.Run(fmt.Sprint("RobotWithViewers=", viewers), func(b *testing.B) {
			var frames atomic.Int64
			for range viewers {
				c.sink(b, r, &frames)
			}
			time.Sleep(time.Second) // The keyframes of joining are over.
			spent, shown, began := cpuTime(robot.Process.Pid), frames.Load(), time.Now()
			for b.Loop() {
				time.Sleep(measuredFor)
			}
			b.ReportMetric(100*float64(cpuTime(robot.Process.Pid)-spent)/float64(time.Since(began)), "%-of-a-core")
			b.ReportMetric(float64(frames.Load()-shown)/float64(max(viewers, 1))/time.Since(began).Seconds(), "frames/s")
		})
	}
}

// BenchmarkOrder measures how long the demo's order takes on a robot, by what is done with its video.
func BenchmarkOrder(b *testing.B) {
	c, shop := newCluster(b, nil), newShop(b)
	c.robot(shop.credential())
	for _, record := range []run.Record{run.RecordOff, run.RecordAll} {
		b.Run("Unwatched/Record="+string(record), func(b *testing.B) {
			settings := shop.settings()
			settings.Record = record
			var times []float64
			for b.Loop() {
				for range 3 {
					times = append(times, float64(c.ends(c.execute(orderCase(b), settings), run.Passed).Run.DurationMS))
				}
			}
			b.ReportMetric(median(times), "ms/run")
		})
	}
}

// in is the same browser, for a part of a benchmark.
func (v viewer) in(b *testing.B) *viewer {
	v.t = b
	return &v
}

// sink is a viewer that counts frames and decodes none, so that ten of them leave the machine to the robot.
// It returns once frames come.
func (c *cluster) sink(t testing.TB, r store.Run, frames *atomic.Int64) {
	address := "ws" + strings.TrimPrefix(c.url, "http") + c.project + "/runs/" + r.ID + "/live"
	conn, reply, err := websocket.DefaultDialer.Dial(address, http.Header{"Authorization": {"Bearer " + c.adminToken}})
	must(t, err)
	reply.Body.Close()
	t.Cleanup(func() { conn.Close() })
	var settings webrtc.SettingEngine
	settings.SetIPFilter(net.IP.IsLoopback)
	api, err := rtc.NewAPI(settings)
	must(t, err)
	peer, err := api.NewPeerConnection(webrtc.Configuration{})
	must(t, err)
	t.Cleanup(func() { peer.Close() })
	var playing atomic.Bool
	peer.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		playing.Store(true)
		for packet, _, err := track.ReadRTP(); err == nil; packet, _, err = track.ReadRTP() {
			if packet.Marker {
				frames.Add(1)
			}
		}
	})
	_, err = peer.AddTransceiverFromKind(webrtc.RTPCodecTypeVideo, webrtc.RTPTransceiverInit{Direction: webrtc.RTPTransceiverDirectionRecvonly})
	must(t, err)
	offer, err := peer.CreateOffer(nil)
	must(t, err)
	must(t, peer.SetLocalDescription(offer))
	must(t, conn.WriteJSON(live.FromViewer{Offer: &protocol.Description{SDP: offer.SDP}}))
	must(t, conn.WriteJSON(live.FromViewer{Pictures: new(false)}))
	go func() {
		for _, data, err := conn.ReadMessage(); err == nil; _, data, err = conn.ReadMessage() {
			var message live.ToViewer
			if json.Unmarshal(data, &message) == nil && message.Answer != nil {
				_ = peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeAnswer, SDP: message.Answer.SDP})
			}
		}
	}()
	eventually(t, "frames come", playing.Load)
}

// cpuTime is what a process and its descendants have spent.
func cpuTime(pid int) (total time.Duration) {
	const parent, firstTime, lastTime, tick = 1, 11, 14, 10 * time.Millisecond
	children, spent := map[int][]int{}, map[int]time.Duration{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, file := range files {
		stat, _ := os.ReadFile(file)
		if fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])); len(fields) > lastTime {
			number := func(text string) int { n, _ := strconv.Atoi(text); return n }
			id := number(filepath.Base(filepath.Dir(file)))
			children[number(fields[parent])] = append(children[number(fields[parent])], id)
			for _, ticks := range fields[firstTime : lastTime+1] {
				spent[id] += time.Duration(number(ticks)) * tick
			}
		}
	}
	for tree := []int{pid}; len(tree) > 0; tree = append(tree[1:], children[tree[0]]...) {
		total += spent[tree[0]]
	}
	return total
}
