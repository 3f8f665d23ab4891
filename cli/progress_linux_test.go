package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"testhand/shared/run"
)

// openTerminal makes a pseudo-terminal: what is written to out can be read from screen.
func openTerminal(tb testing.TB) (screen, out *os.File) {
	tb.Helper()
	must := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	tb.Setenv("TERM", "xterm")
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(err)
	fd := int(screen.Fd())
	must(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	must(unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 80}))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	must(err)
	out, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_WRONLY|unix.O_NOCTTY, 0)
	must(err)
	return screen, out
}

func progressOnTerminal(tb testing.TB, runs []run.Run) string {
	screen, out := openTerminal(tb)
	return showProgress(screen, out, runs)
}

func TestProgressOnATerminalHasColourAndLosesNoLine(t *testing.T) {
	t.Setenv("NO_COLOR", "")
	got := progressOnTerminal(t, progressRuns())
	wantProgress(t, got, "\x1b[32mpassed ", "\x1b[31mfailed ", "Reason: Saw", "Report: ")
	for _, control := range []string{"\x1b[2J", "\x1b]", "\a", "\b", "\u009b", "\u202e"} {
		if strings.Contains(got, control) {
			t.Errorf("%q reached the terminal: %q", control, got)
		}
	}
}

func TestTheBarShowsTheCountAndTheLatestStep(t *testing.T) {
	screen, out := openTerminal(t)
	defer screen.Close()
	defer out.Close()
	deadline := time.AfterFunc(10*time.Second, func() { out.Close() })
	defer deadline.Stop()
	runs, p := progressRuns(), newProgress(out, 2)
	defer p.close(run.Execution{}, "out")
	p.finished(runs[0])
	p.step(&runs[1], runs[1].Steps[0], false)
	for lines := bufio.NewScanner(screen); lines.Scan(); {
		if strings.Contains(lines.Text(), "1/2") && strings.HasSuffix(lines.Text(), "B Pay�[2J�� › Click� Pay") {
			return
		}
	}
	t.Error("the bar never showed the step")
}

func TestProgressHonoursNoColor(t *testing.T) {
	t.Setenv("NO_COLOR", "1")
	wantProgress(t, progressOnTerminal(t, progressRuns()), "failed    "+progressFailure, "1 failed, 1 passed")
}

func TestProgressClosesWithNoRuns(t *testing.T) {
	wantProgress(t, progressOnTerminal(t, nil), "0 cases in 1.5 s\n")
}

func BenchmarkProgressOnATerminal(b *testing.B) {
	for b.Loop() {
		progressOnTerminal(b, progressRuns())
	}
}
