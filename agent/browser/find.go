package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// ErrNotInstalled says that the machine has no browser that Testhand can drive.
var ErrNotInstalled = errors.New("found no Chrome, Chromium or Edge")

// Find returns the path of the named browser, or of the best one that is installed.
// The headless shell comes first: it starts several times faster.
func Find(name string) (string, error) {
	if name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", fmt.Errorf("the browser %s cannot be run: %w", name, err)
		}
		return path, nil
	}
	places := []string{
		"chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
		"microsoft-edge", "microsoft-edge-stable",
	}
	install := "sudo apt-get install chromium-headless-shell"
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			places = append(places, "/Applications/"+app+".app/Contents/MacOS/"+app)
		}
		install = "brew install --cask google-chrome"
	case "windows":
		for _, root := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
			for _, app := range []string{`Google\Chrome\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
				places = append(places, filepath.Join(os.Getenv(root), app))
			}
		}
		install = "winget install Google.Chrome"
	}
	for _, place := range places {
		if path, err := exec.LookPath(place); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%w. Set TESTHAND_BROWSER to its path, or install one with: %s", ErrNotInstalled, install)
}
