package video_test

import (
	"log/slog"
	"os"
	"testing"
	"time"

	"testhand/agent/browser"
	"testhand/agent/video"
	"testhand/shared/protocol"
	"testhand/shared/run"
)

// complaints takes a log's lines, as far as there is room.
type complaints chan string

func (c complaints) Write(line []byte) (int, error) {
	select {
	case c <- string(line):
	default:
	}
	return len(line), nil
}

// The studio's browser does not exist, so any try at encoding shows in the log.
func TestAFeedDoesOnlyWhatIsInDemand(t *testing.T) {
	path, err := browser.Find(os.Getenv("TESTHAND_BROWSER"))
	if err != nil {
		t.Fatal(err)
	}
	b, err := browser.Launch(t.Context(), browser.Config{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	studio := video.NewStudio(browser.Config{Path: t.TempDir() + "/none"})
	defer studio.Close()
	for name, demand := range map[string]protocol.Demand{"nothing": {}, "pictures": {Pictures: true}} {
		session, err := b.NewSession(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		sent, log := make(chan protocol.Live, 100), make(complaints, 1)
		feed := studio.NewFeed(video.FeedConfig{Log: slog.New(slog.NewTextHandler(log, nil)), Send: func(message protocol.Live, _ []byte) error {
			sent <- message
			return nil
		}})
		feed.Receive(protocol.Live{Demand: &demand})
		stop := feed.Watch(session, &run.Run{Started: time.Now()})
		if demand.Pictures {
			if first := <-sent; !first.Picture || first.Final {
				t.Errorf("the first message is %+v", first)
			}
		}
		stop()
		feed.Close()
		close(sent)
		// Only the final picture may follow with no Next.
		for message := range sent {
			if !demand.Pictures || !message.Final {
				t.Errorf("with a demand for %s, it sent %+v", name, message)
			}
		}
		if len(log) > 0 {
			t.Errorf("with a demand for %s: %s", name, <-log)
		}
	}
}
