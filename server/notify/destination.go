package notify

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/origin"
)

const (
	maxDestinations = 20
	minSecret       = 16
)

// Save checks and stores a destination. What hook leaves empty stays as it was.
func (s *Sender) Save(ctx context.Context, tx *store.Store, project string, d store.Destination, hook store.Hook) (store.Destination, error) {
	all, err := tx.Destinations().List(ctx, project)
	own := slices.IndexFunc(all, func(other store.Destination) bool { return other.ID == d.ID })
	switch {
	case err != nil:
		return d, err
	case own < 0 && d.ID != "":
		return d, refusal.NotFound("destination")
	case own < 0 && len(all) >= maxDestinations:
		return d, refusal.Invalid("", "The project is at its limit of %d destinations. Delete one first.", maxDestinations)
	case own >= 0 && all[own].Kind != d.Kind:
		return d, refusal.Invalid("kind", "A destination keeps its kind. Add another instead.")
	}
	if d.Kind == store.Mail {
		if err := s.checkMail(&d); err != nil {
			return d, err
		}
		return tx.Destinations().Save(ctx, project, d)
	}
	if hook, err = completed(ctx, tx, d, hook); err != nil {
		return d, err
	}
	if d.Origin, err = allowedOrigin(ctx, tx, hook.URL); err != nil {
		return d, err
	}
	d.Recipients = nil
	if d, err = tx.Destinations().Save(ctx, project, d); err != nil {
		return d, err
	}
	return d, tx.SetHook(ctx, d.ID, hook)
}

func (s *Sender) checkMail(d *store.Destination) error {
	if !s.CanMail() {
		return mailIsOff()
	}
	for i, recipient := range d.Recipients {
		if d.Recipients[i] = store.EmailKey(recipient); !store.IsEmail(d.Recipients[i]) || len(recipient) > 254 {
			return refusal.Invalid("recipients", "%.100q is no address. Write each like name@example.com.", recipient)
		}
	}
	if d.Origin, d.Recipients = "", slices.Compact(slices.Sorted(slices.Values(d.Recipients))); len(d.Recipients) == 0 {
		return refusal.Invalid("recipients", "Give at least one address.")
	}
	return nil
}

func completed(ctx context.Context, tx *store.Store, d store.Destination, hook store.Hook) (store.Hook, error) {
	hook.URL = strings.TrimSpace(hook.URL)
	if d.ID != "" {
		// One that cannot be read is mended by giving it anew.
		stored, err := tx.Hook(ctx, d.ID)
		if _, refused := errors.AsType[*refusal.Error](err); err != nil && (!refused || hook.URL == "") {
			return hook, err
		}
		hook = store.Hook{URL: cmp.Or(hook.URL, stored.URL), Secret: cmp.Or(hook.Secret, stored.Secret)}
	}
	if len(hook.Secret) < minSecret && (d.Kind == store.Webhook || hook.Secret != "") {
		return hook, refusal.Invalid("secret", "Give a secret of at least %d characters, with which the receiver checks the signature.", minSecret)
	}
	return hook, nil
}

// allowedOrigin returns the origin of a webhook's URL, if an administrator allows it. No error holds more of the URL.
func allowedOrigin(ctx context.Context, s *store.Store, rawURL string) (string, error) {
	// The URL is read as the HTTP client will read it, and not as a browser would.
	parsed, err := url.Parse(rawURL)
	if err != nil || parsed.User != nil {
		parsed = &url.URL{}
	}
	target, ok := origin.Of(parsed.Scheme + "://" + parsed.Host)
	if !ok {
		return "", refusal.Invalid("url", "Write the URL like https://hooks.example.com/path, with no user or password before the host.")
	}
	hosts, err := s.WebhookHosts(ctx)
	if err != nil {
		return "", err
	}
	allowed, err := ParseHosts(hosts.Hosts)
	if err == nil && !allowed.Allows(target) {
		err = refusal.Invalid("url", "Webhooks may not go to %s. An administrator can allow it under Settings, Webhook hosts.", target)
	}
	return target, err
}

// ParseHosts reads the hosts that webhooks may go to. One with no scheme is HTTPS, and one with no port is at its scheme's.
func ParseHosts(hosts []string) (origin.Set, error) {
	patterns := slices.Clone(hosts)
	for i, host := range hosts {
		if !strings.Contains(host, "://") {
			patterns[i] = "https://" + host
		}
		// A pasted Slack URL would be stored unencrypted, and stand in the audit log.
		if _, rest, _ := strings.Cut(patterns[i], "://"); len(host) > 300 || strings.ContainsAny(strings.TrimSuffix(rest, "/"), "/\\?#@, \t\r\n") {
			return origin.Set{}, refusal.Invalid("hosts", "Write only the host, like hooks.slack.com, with no path.")
		}
	}
	set, err := origin.Parse(strings.Join(patterns, ","))
	if err != nil {
		return set, refusal.Invalid("hosts", "%v.", err)
	}
	return set, nil
}
