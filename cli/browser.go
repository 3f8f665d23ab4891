package cli

import (
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // Time zones must not depend on the machine.

	"golang.org/x/text/language"

	"testhand/agent/browser"
	"testhand/shared/origin"
)

// browserFlags choose the browser and what it pretends to be.
type browserFlags struct {
	Browser      string   `placeholder:"PATH" help:"Chrome, Chromium or Edge (default: the one that is installed)."`
	BrowserArg   []string `sep:"none" placeholder:"ARG" help:"An argument for the browser, such as --browser-arg=--proxy-server=proxy:3128."`
	Viewport     string   `placeholder:"WxH" help:"The page's size (default: 1280x720)."`
	Device       string   `placeholder:"NAME" help:"A phone or tablet to emulate, such as \"iPhone 15\"."`
	Locale       string   `placeholder:"TAG" help:"Language and formats, such as en-GB."`
	TimeZone     string   `placeholder:"NAME" help:"Such as Europe/Oslo."`
	Geolocation  string   `placeholder:"LAT,LON" help:"Where the browser says that it is."`
	AllowedHosts []string `placeholder:"HOST" help:"The only hosts that pages may reach, such as app.example.com,*.cdn.example.com."`
	Insecure     bool     `help:"Accept any TLS certificate."`
}

func (f browserFlags) config() (config browser.Config, err error) {
	config.Args = f.BrowserArg
	config.Settings = browser.Settings{Device: f.Device, TimeZone: f.TimeZone, Insecure: f.Insecure}
	if f.Viewport != "" {
		_, err := fmt.Sscanf(strings.ToLower(f.Viewport)+"\n", "%dx%d\n", &config.Width, &config.Height)
		if err != nil || min(config.Width, config.Height) < 100 || max(config.Width, config.Height) > 8000 {
			return config, fmt.Errorf("--viewport %s: write it like 1280x720, with sides from 100 to 8000", f.Viewport)
		}
	}
	if f.Locale != "" {
		tag, err := language.Parse(f.Locale)
		if err != nil {
			return config, fmt.Errorf("--locale %s: write it like en-GB", f.Locale)
		}
		config.Locale = tag.String()
	}
	if _, err := time.LoadLocation(f.TimeZone); err != nil {
		return config, fmt.Errorf("--time-zone %s: write it like Europe/Oslo", f.TimeZone)
	}
	if f.Geolocation != "" {
		var g browser.Geolocation
		_, err := fmt.Sscanf(f.Geolocation+"\n", "%f,%f\n", &g.Latitude, &g.Longitude)
		if err != nil || max(g.Latitude, -g.Latitude) > 90 || max(g.Longitude, -g.Longitude) > 180 {
			return config, fmt.Errorf("--geolocation %s: write latitude and longitude like 59.91,10.75", f.Geolocation)
		}
		config.Geolocation = &g
	}
	if config.AllowedHosts, err = origin.ParseHosts(f.AllowedHosts); err != nil {
		return config, fmt.Errorf("--allowed-hosts: %w", err)
	}
	if err := config.Validate(); err != nil {
		return config, err
	}
	config.Path, err = browser.Find(f.Browser)
	return config, err
}
