//go:build linux

package e2e

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var timeWaits = flag.Bool("waits", false, "print the table of make bench")

// TestWaits times what users wait for, through the binary, on a small input and on ten times a usual one.
func TestWaits(t *testing.T) {
	if !*timeWaits {
		t.Skip("make bench runs this")
	}
	fmt.Printf(rowFormat+cellFormat+cellFormat+"\n", "What", "Small", "Time", "CPU", "Large", "Time", "CPU")
	for _, part := range []struct {
		name         string
		measure      func(*sheet, int)
		small, large int
	}{
		{"Files", timeFiles, 200, 20_000},
		{"Server", timeServer, 200, 20_000},
		{"Pages", timePages, 500, 50_000},
		{"Steps", timeSteps, 20, 200},
		{"Explorer", timeExplorer, 5, 100},
	} {
		t.Run(part.name, func(t *testing.T) {
			s := &sheet{cells: map[string]string{}}
			defer s.print(part.name)
			for _, size := range []int{part.small, part.large} {
				t.Run(fmt.Sprint(size), func(t *testing.T) {
					s.T, s.dir = t, t.TempDir()
					part.measure(s, size)
				})
			}
		})
	}
}

const rowFormat, cellFormat = "%-44s", "%18s %9s %8s"

// sheet is a part of the table. A row gets a cell for each size.
type sheet struct {
	*testing.T
	dir   string
	rows  []string
	cells map[string]string
}

func (s *sheet) print(title string) {
	fmt.Printf("\n%s\n", title)
	for _, what := range s.rows {
		fmt.Printf(rowFormat+"%s\n", "  "+what, s.cells[what])
	}
}

func (s *sheet) add(what, size, figure, cpu string) {
	if s.cells[what] == "" {
		s.rows = append(s.rows, what)
	}
	s.cells[what] += fmt.Sprintf(cellFormat, size, figure, cpu)
}

func counted(n int, things string) string {
	return message.NewPrinter(language.English).Sprintf("%d %s", n, things)
}

func milliseconds(ms float64) string {
	if ms >= 1000 {
		return fmt.Sprintf("%.1f s", ms/1000)
	}
	return fmt.Sprintf("%.0f ms", ms)
}

func readable(d time.Duration) string { return milliseconds(d.Seconds() * 1000) }

// time gives the median of nine rounds, or of as many as begin within half a second.
func (s *sheet) time(what, size string, work func()) { s.rounds(9, what, size, work) }

// once times what would not be the same a second time.
func (s *sheet) once(what, size string, work func()) { s.rounds(1, what, size, work) }

func (s *sheet) rounds(most int, what, size string, work func()) {
	var times []float64
	spent := childrensTime()
	for start := time.Now(); len(times) < most && time.Since(start) < time.Second/2; {
		began := time.Now()
		work()
		times = append(times, time.Since(began).Seconds()*1000)
	}
	s.add(what, size, milliseconds(median(times)), readable(max(childrensTime()-spent, 0)/time.Duration(len(times))))
}

// childrensTime is the CPU time of the processes that the test has started.
func childrensTime() time.Duration {
	var own syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &own)
	return cpuTime(os.Getpid()) - time.Duration(own.Utime.Nano()+own.Stime.Nano())
}

var peakMemory = regexp.MustCompile(`VmHWM:\s*(\d+)`)

// command times a command that must end with that exit code, and returns its peak memory without its browser's.
func (s *sheet) command(what, size string, code int, args ...string) (memory string) {
	s.Helper()
	began := time.Now()
	p := launch(s, s.dir, nil, args...)
	kilobytes, browser := 0, time.Duration(0)
	for running := true; running; {
		select {
		case <-p.ended:
			running = false
		case <-time.After(200 * time.Millisecond):
			// A browser that is killed takes its children's times with it.
			browser = max(browser, cpuTime(p.Process.Pid))
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
			if peak := peakMemory.FindSubmatch(status); peak != nil {
				kilobytes, _ = strconv.Atoi(string(peak[1]))
			}
		}
	}
	s.add(what, size, readable(time.Since(began)), readable(max(browser, p.ProcessState.UserTime()+p.ProcessState.SystemTime())))
	if got := p.ProcessState.ExitCode(); got != code {
		s.Fatalf("%v: the exit code is %d", args, got)
	}
	return counted(kilobytes/1024, "MB")
}

// stop ends a process as its administrator would.
func (p *process) stop(t testing.TB) {
	p.signal(syscall.SIGTERM)
	p.exit(t)
}

func timeFiles(s *sheet, cases int) {
	size := counted(cases, "cases")
	s.command("--help", "", 0, "--help")
	must(s, os.WriteFile(s.dir+"/cases.csv", libraryOf(s, cases), 0o600))
	s.command("check", size, 0, "check", "cases.csv")
	for pair := range slices.Chunk([]string{"csv", "xlsx", "xlsx", "md", "md", "json"}, 2) {
		s.command(fmt.Sprintf("convert %s to %s", pair[0], pair[1]), size, 0, "convert", "cases."+pair[0], "cases."+pair[1])
	}
	// For want of a parameter, no case gets as far as a browser.
	s.command("run and report, with no browser", size, 3, "run", "cases.json")
}
