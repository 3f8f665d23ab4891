//go:build linux

package e2e

import (
	"testing"

	"testhand/shared/run"
)

// scrolling is a page of text that scrolls once it is told to.
const scrolling = `<div id="text" style="margin-left: 40px; font: 16px sans-serif"></div><script>
	text.innerHTML = Array.from({length: 600}, (_, i) => "<p>Order " + (i * 7919 % 10007) + " was sent on day " + i + " to customer " + (i * 104729).toString(36) +
		", who asked for <b>quick delivery</b> and left a long note about <a href=#>the parcel</a>, its wrapping, and the neighbour who would take it in.").join("")
	let scroller
	const scroll = (on) => { clearInterval(scroller); if (on) scroller = setInterval(() => scrollTo(0, (scrollY + 10) % 15000), 33) }</script>`

// seesByVideo has the page painted until the WebRTC track, and no picture, is what shows it.
func seesByVideo(v *viewer, a *app, c colour) {
	v.t.Helper()
	v.until(playsVideo)
	a.paint(c)
	v.sees(c)
	eventually(v.t, "the track is decoded", func() bool { return ask[received](v, "received").FramesDecoded > 0 })
	v.until(playsVideo)
	v.sees(c)
}

func TestAViewerOfAQueuedRunSeesItThroughToItsEnd(t *testing.T) {
	c, a := newCluster(t, nil), newApp(t, "")
	r := c.execute(caseOf(untilDone), a.settings())
	v := c.viewer().watch(r)
	v.until(inPhase("waiting"))
	c.robot(nil)
	for _, shade := range []colour{blue, dark, yellow} {
		seesByVideo(v, a, shade)
	}
	if got := ask[received](v, "received"); got.FrameWidth != 1280 || got.FrameHeight != 720 {
		t.Errorf("the video is %dx%d", got.FrameWidth, got.FrameHeight)
	}

	late := c.viewer().watch(r)
	late.until(func(s viewState) bool { return playsVideo(s) && s.Viewers == 2 })
	late.sees(yellow)

	a.do(`paint("` + green.String() + `"); document.body.append("Done")`)
	c.ends(r, run.Passed)
	v.until(inPhase("ended"))
	v.sees(green)
}

func TestAViewerFallsBackToPicturesAndReturnsToVideo(t *testing.T) {
	c, wire := newWiredCluster(t)
	c.robot(nil)
	wire.percentLost.Store(100)
	a := newApp(t, "")
	r := c.execute(caseOf(untilDone), a.settings())
	v := c.viewer().watch(r)
	byPictures := func(c colour) {
		v.until(func(s viewState) bool { return s.Phase == "fallback" && s.Transport == "pictures" })
		a.paint(c)
		v.sees(c)
	}
	byPictures(blue)
	wire.percentLost.Store(0)
	seesByVideo(v, a, yellow)
	wire.percentLost.Store(100)
	byPictures(green)
}

func TestVideoRecoversFromLostPackets(t *testing.T) {
	c, wire := newWiredCluster(t)
	c.robot(nil)
	a := newApp(t, scrolling)
	r := c.execute(caseOf(untilDone), a.settings())
	v := c.viewer().watch(r)
	seesByVideo(v, a, yellow)
	wire.percentLost.Store(5)
	a.do("scroll(true)")
	eventually(t, "frames are decoded while packets are lost", func() bool {
		got := ask[received](v, "received")
		return wire.lost.Load() >= 30 && got.NackCount > 0 && got.FramesDecoded >= 50
	})
	seesByVideo(v, a, blue)
	a.do("scroll(false)")
	seesByVideo(v, a, green)
	t.Logf("%d packets lost, and received %+v", wire.lost.Load(), ask[received](v, "received"))
}

func TestVideoOutlivesAReconnectOfTheViewerAndOfTheRobot(t *testing.T) {
	c, a := newCluster(t, nil), newApp(t, "")
	robotDoor := newDoor(t, c.url, "")
	c.robot(nil, "--server", robotDoor.URL)
	r := c.execute(caseOf(untilDone), a.settings())
	v := c.viewer().watch(r)
	seesByVideo(v, a, blue)

	v.door.cut()
	v.until(func(s viewState) bool { return !playsVideo(s) })
	seesByVideo(v, a, yellow)

	before := ask[received](v, "received")
	robotDoor.cut()
	eventually(t, "the robot's new connection brings a keyframe", func() bool {
		got := ask[received](v, "received")
		return got.KeyFramesDecoded > before.KeyFramesDecoded || got.FramesDecoded < before.FramesDecoded
	})
	seesByVideo(v, a, green)
	a.finish()
	c.ends(r, run.Passed)
}
