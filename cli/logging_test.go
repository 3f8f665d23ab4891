package cli

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheSameFaultIsLoggedOnceAMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		log := slog.New(&withoutRepeats{Handler: slog.NewTextHandler(&out, nil), seen: map[string]bool{}})
		for range 100 {
			log.Warn("a sweep failed", "error", "refused")
			log.Warn("a sweep failed", "error", "full")
			log.Info("a robot joined")
			time.Sleep(time.Second)
		}
		for text, want := range map[string]int{"refused": 2, "full": 2, "joined": 100} {
			if got := strings.Count(out.String(), text); got != want {
				t.Errorf("%s is there %d times, want %d", text, got, want)
			}
		}
	})
}
