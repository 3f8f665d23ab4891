package run_test

import (
	"errors"
	"testing"

	"testhand/shared/run"
)

func TestBrowserSettingsAreParsed(t *testing.T) {
	b, err := run.BrowserSettings{Viewport: "800X600", Locale: "en_gb", TimeZone: "Europe/Oslo", Geolocation: "59.91,-10.75"}.Parse()
	if err != nil || b.Width != 800 || b.Height != 600 || b.Locale != "en-GB" || *b.Geolocation != (run.Geolocation{Latitude: 59.91, Longitude: -10.75}) {
		t.Errorf("got %+v, %v", b, err)
	}
}

func TestABadBrowserSettingIsNamed(t *testing.T) {
	for field, bad := range map[string][]run.BrowserSettings{
		"viewport":      {{Viewport: "wide"}, {Viewport: "99x600"}, {Viewport: "800x600x2"}},
		"locale":        {{Locale: "not a tag"}},
		"time_zone":     {{TimeZone: "Mars/Olympus"}, {TimeZone: "Local"}},
		"geolocation":   {{Geolocation: "91,0"}, {Geolocation: "NaN,0"}, {Geolocation: "1"}},
		"allowed_hosts": {{AllowedHosts: []string{"ftp://example.com"}}},
	} {
		for _, settings := range bad {
			if named, ok := errors.AsType[*run.SettingError](settings.Validate()); !ok || named.Field != field {
				t.Errorf("%+v gave %v", settings, named)
			}
		}
	}
}
