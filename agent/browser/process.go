package browser

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/chromedp/chromedp"
)

// process is a running Chromium with a profile of its own.
type process struct {
	pipe    *chromedp.PipeConn
	profile string
	// stop ends the browser and removes the profile.
	stop func()
}

func arguments(profile string, extra []string) []string {
	args := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile, "--no-startup-window", "--no-first-run",
		"--no-default-browser-check", "--enable-automation", "--disable-gpu", "--in-process-gpu", "--mute-audio", "--hide-scrollbars",
		"--force-color-profile=srgb", "--password-store=basic", "--use-mock-keychain", "--disable-dev-shm-usage",
		"--no-unsandboxed-zygote", // It would only serve the helpers that run inside the browser here.
		// Nothing but the app under test is contacted.
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
		"--disable-breakpad", "--disable-extensions", "--disable-default-apps", "--disable-field-trial-config",
		// Tabs in the background go on as if they were in front.
		"--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding",
		"--disable-ipc-flooding-protection", "--disable-hang-monitor", "--disable-popup-blocking", "--disable-prompt-on-repost",
		"--disable-back-forward-cache", "--disable-smooth-scrolling", "--allow-pre-commit-input",
		// A headless browser otherwise says that it has no mouse, and pages drop their hover styles.
		"--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4",
		// A session's next tab then takes over the last one's process, with its compiled scripts.
		"--renderer-process-limit=1",
		"--enable-features=CDPScreenshotNewSurface,NetworkServiceInProcess2,InMemoryCodeCache",
		// DeferRendererTasksAfterInput would make each action wait for a frame.
		// With DefaultSiteInstanceGroups, a frame of another site that starts to load while a popup is held never runs.
		"--disable-features=DeferRendererTasksAfterInput,Translate,MediaRouter,OptimizationHints,PaintHolding,HttpsUpgrades,RenderDocument,DefaultSiteInstanceGroups,AutofillServerCommunication",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to start as root otherwise.
	}
	return append(args, extra...)
}

func start(path string, extra []string) (*process, error) {
	profile, err := os.MkdirTemp("", "testhand-browser-")
	if err != nil {
		return nil, err
	}
	commandsIn, commandsOut, err1 := os.Pipe()
	repliesIn, repliesOut, err2 := os.Pipe()
	log, err3 := os.Create(filepath.Join(profile, "browser.log"))
	// The browser has its own copies of these.
	defer commandsIn.Close()
	defer repliesOut.Close()
	defer log.Close()
	p := &process{pipe: chromedp.NewPipeConn(repliesIn, commandsOut), profile: profile}
	if err = errors.Join(err1, err2, err3); err == nil {
		command := exec.Command(path, arguments(profile, extra)...)
		command.Stderr = log
		// The browser has no business with credentials or keys, and its own temporary files go with the profile.
		command.Env = append(slices.DeleteFunc(os.Environ(), func(entry string) bool {
			name, _, _ := strings.Cut(entry, "=")
			return strings.HasPrefix(name, "TESTHAND_") || strings.HasSuffix(name, "_API_KEY") || strings.HasSuffix(name, "_TOKEN")
		}), "TMPDIR="+profile)
		p.stop, err = supervise(command, profile, commandsIn, repliesOut)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting %s: %w", path, err), p.pipe.Close(), os.RemoveAll(profile))
	}
	return p, nil
}

// firstWords returns the start of what the browser printed, which says why it did not start.
func (p *process) firstWords() string {
	log, err := os.Open(filepath.Join(p.profile, "browser.log"))
	if err != nil {
		return ""
	}
	defer log.Close()
	text, _ := io.ReadAll(io.LimitReader(log, 600))
	return strings.TrimSpace(string(text))
}
