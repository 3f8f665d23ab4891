package cli

import (
	"testhand/agent/browser"
	"testhand/shared/run"
)

// programFlags choose the browser.
type programFlags struct {
	Browser    string   `placeholder:"PATH" help:"Chrome, Chromium or Edge (default: the one that is installed)."`
	BrowserArg []string `sep:"none" placeholder:"ARG" help:"An argument for the browser, such as --browser-arg=--proxy-server=proxy:3128."`
}

// find completes a configuration with the browser's program.
func (f programFlags) find(config *browser.Config) (err error) {
	config.Args = f.BrowserArg
	config.Path, err = browser.Find(f.Browser)
	return err
}

// browserFlags choose the browser and what it pretends to be.
type browserFlags struct {
	programFlags
	Viewport     string   `placeholder:"WxH" help:"The page's size (default: 1280x720)."`
	Device       string   `placeholder:"NAME" help:"A phone or tablet to emulate, such as \"iPhone 15\"."`
	Locale       string   `placeholder:"TAG" help:"Language and formats, such as en-GB."`
	TimeZone     string   `placeholder:"NAME" help:"Such as Europe/Oslo."`
	Geolocation  string   `placeholder:"LAT,LON" help:"Where the browser says that it is."`
	AllowedHosts []string `placeholder:"HOST" help:"The only hosts that pages may reach, such as app.example.com,*.cdn.example.com."`
	Insecure     bool     `help:"Accept any TLS certificate."`
}

func (f browserFlags) browserSettings() run.BrowserSettings {
	return run.BrowserSettings{
		Viewport: f.Viewport, Device: f.Device, Locale: f.Locale, TimeZone: f.TimeZone, Geolocation: f.Geolocation,
		AllowedHosts: f.AllowedHosts, Insecure: switchedOn(f.Insecure),
	}
}
