package run

import (
	"fmt"
	"math"
	"strings"
	"time"
	_ "time/tzdata" // Time zones must not depend on the machine.

	"golang.org/x/text/language"

	"testhand/shared/origin"
)

// SettingError says what is wrong with one setting.
type SettingError struct {
	// Field is the setting's name in JSON, such as time_zone.
	Field   string
	Problem string
}

func (e *SettingError) Error() string { return e.Field + ": " + e.Problem }

// Browser is BrowserSettings, parsed.
type Browser struct {
	// Width and Height are the viewport's. They default to the device's, or to 1280x720.
	Width, Height int
	// Device is a name such as "iPhone 15" or "Pixel 5 landscape".
	Device           string
	Locale, TimeZone string
	Geolocation      *Geolocation
	// AllowedHosts, unless empty, are the only hosts that a page may reach.
	AllowedHosts origin.Set
	// Insecure accepts any TLS certificate.
	Insecure bool
}

// Geolocation is a place on Earth, in degrees.
type Geolocation struct{ Latitude, Longitude float64 }

// Validate returns a *SettingError for the first bad setting. Only the browser knows the names of devices.
func (s BrowserSettings) Validate() error {
	_, err := s.Parse()
	return err
}

// Parse reads the settings. Its error is a *SettingError.
func (s BrowserSettings) Parse() (Browser, error) {
	b := Browser{Device: s.Device, TimeZone: s.TimeZone, Insecure: Or(s.Insecure)}
	bad := func(field, value, advice string) (Browser, error) {
		return Browser{}, &SettingError{field, fmt.Sprintf("%q will not do. Write %s", value, advice)}
	}
	if s.Viewport != "" {
		_, err := fmt.Sscanf(strings.ToLower(s.Viewport)+"\n", "%dx%d\n", &b.Width, &b.Height)
		if err != nil || min(b.Width, b.Height) < 100 || max(b.Width, b.Height) > 8000 {
			return bad("viewport", s.Viewport, "it like 1280x720, with sides from 100 to 8000")
		}
	}
	if s.Locale != "" {
		tag, err := language.Parse(s.Locale)
		if err != nil {
			return bad("locale", s.Locale, "it like en-GB")
		}
		b.Locale = tag.String()
	}
	if _, err := time.LoadLocation(s.TimeZone); err != nil || s.TimeZone == "Local" {
		return bad("time_zone", s.TimeZone, "it like Europe/Oslo")
	}
	if s.Geolocation != "" {
		var g Geolocation
		_, err := fmt.Sscanf(s.Geolocation+"\n", "%f,%f\n", &g.Latitude, &g.Longitude)
		if onEarth := math.Abs(g.Latitude) <= 90 && math.Abs(g.Longitude) <= 180; err != nil || !onEarth {
			return bad("geolocation", s.Geolocation, "latitude and longitude like 59.91,10.75")
		}
		b.Geolocation = &g
	}
	var err error
	if b.AllowedHosts, err = origin.ParseHosts(s.AllowedHosts); err != nil {
		return Browser{}, &SettingError{"allowed_hosts", err.Error()}
	}
	return b, nil
}
