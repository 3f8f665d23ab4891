package browser

import (
	"fmt"
	"strings"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp/device"

	"testhand/shared/origin"
	"testhand/shared/run"
)

// Settings are what a case's browser pretends to be, and where it may go.
type Settings run.Browser

// screen returns the device to emulate.
func (s Settings) screen() (device.Info, error) {
	info := device.Info{Width: 1280, Height: 720, Scale: 1}
	if s.Device != "" {
		var names []string
		for d := device.Reset + 1; d <= device.MotoG4landscape; d++ {
			if strings.EqualFold(d.String(), s.Device) {
				info = d.Device()
			}
			if !strings.HasSuffix(d.String(), "landscape") {
				names = append(names, d.String())
			}
		}
		if info.Name == "" {
			return info, fmt.Errorf(`there is no device %q. Choose one of these, with or without " landscape": %s`, s.Device, strings.Join(names, ", "))
		}
	}
	if s.Width > 0 && s.Height > 0 {
		info.Width, info.Height = int64(s.Width), int64(s.Height)
	}
	return info, nil
}

func (b *Browser) emulate(session target.SessionID, top bool) {
	c, s, screen := b.conn, b.config.Settings, b.screen
	if top {
		post(c, session, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: screen.Width, Height: screen.Height, ScreenWidth: screen.Width, ScreenHeight: screen.Height,
			DeviceScaleFactor: screen.Scale, Mobile: screen.Mobile,
		})
		post(c, session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	}
	if screen.Touch {
		post(c, session, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	}
	if screen.UserAgent != "" || s.Locale != "" {
		post(c, session, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: screen.UserAgent, AcceptLanguage: s.Locale})
	}
	if s.Locale != "" {
		post(c, session, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{Locale: s.Locale})
	}
	if s.TimeZone != "" {
		post(c, session, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: s.TimeZone})
	}
	if g := s.Geolocation; g != nil {
		post(c, session, emulation.SetGeolocationOverride, emulation.SetGeolocationOverrideParams{Latitude: &g.Latitude, Longitude: &g.Longitude, Accuracy: new(10.0)})
	}
}

// releaseOverrides gives up the settings that only one tab of a process can hold, so that its successor can take them.
func (b *Browser) releaseOverrides(session target.SessionID) {
	if b.config.Locale != "" {
		post(b.conn, session, emulation.SetLocaleOverride, emulation.SetLocaleOverrideParams{})
	}
	if b.config.TimeZone != "" {
		post(b.conn, session, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{})
	}
}

// nowhere is the proxy of every host that is not allowed. The browser is told that it has no address.
// Unlike request interception, this also stops WebSockets, workers and preconnects, and costs nothing.
const nowhere = "not-allowed.invalid"

const resolverRules = "--host-resolver-rules="

// arguments refuse hosts in the resolver, which every connection asks, even for an address in digits, and which
// sees each host in its one normal spelling.
func (c Config) arguments() []string {
	var args, refused, rules []string
	if !c.AllowedHosts.Empty() {
		args, refused = append(args, "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"), append(refused, nowhere)
	}
	if c.RefuseLinkLocal {
		refused = append(refused, origin.LinkLocalHosts()...)
	}
	for _, host := range refused {
		rules = append(rules, "MAP "+host+" ~NOTFOUND")
	}
	if c.Insecure {
		args = append(args, "--ignore-certificate-errors")
	}
	// The browser reads only the last list of rules, so the user's own must join ours.
	for _, arg := range c.Args {
		if own, isRules := strings.CutPrefix(arg, resolverRules); isRules {
			rules = append(rules, own)
		} else {
			args = append(args, arg)
		}
	}
	if len(rules) > 0 {
		args = append(args, resolverRules+strings.Join(rules, ","))
	}
	return args
}

// objection says why a page may not reach an address, if it may not.
func (c Config) objection(url string) string {
	switch {
	case c.RefuseLinkLocal && origin.LinkLocal(url):
		return LinkLocal
	case !c.AllowedHosts.Empty() && !c.AllowedHosts.Allows(url):
		return NotAllowed
	}
	return ""
}

func (c Config) contextParams() target.CreateBrowserContextParams {
	if c.AllowedHosts.Empty() {
		return target.CreateBrowserContextParams{}
	}
	rules := []string{"<-loopback>"} // Loopback bypasses a proxy unless told not to.
	for scheme, hostAndPort := range c.AllowedHosts.Patterns() {
		schemes := []string{scheme}
		if scheme == "" {
			schemes = []string{"http", "https"}
		}
		for _, scheme := range schemes {
			if rules = append(rules, scheme+"://"+hostAndPort); c.Guard == nil || c.Guard.Sockets {
				rules = append(rules, strings.Replace(scheme, "http", "ws", 1)+"://"+hostAndPort)
			}
		}
	}
	return target.CreateBrowserContextParams{ProxyServer: "http://" + nowhere, ProxyBypassList: strings.Join(rules, ";")}
}
