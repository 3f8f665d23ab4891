package store

import (
	"context"

	"testhand/server/refusal"
)

// DestinationKind is how a destination is told.
type DestinationKind string

// The kinds.
const (
	Mail    DestinationKind = "mail"
	Webhook DestinationKind = "webhook"
	Slack   DestinationKind = "slack"
)

// Destination is where a project's notifications go. It holds no secret.
type Destination struct {
	Named
	Kind         DestinationKind `json:"kind" enum:"mail,webhook,slack"`
	Recipients   []string        `json:"recipients,omitempty" maxItems:"20" doc:"For mail."`
	Origin       string          `json:"origin,omitempty" readOnly:"true" doc:"The part of a webhook's URL that is no secret."`
	Events       []string        `json:"events" enum:"execution.finished,run.needs_person,schedule.missed" uniqueItems:"true"`
	OnlySets     bool            `json:"only_sets,omitempty" doc:"Leave out executions that are not of a set."`
	OnlyProblems bool            `json:"only_problems,omitempty" doc:"Leave out executions with nothing failing, flaky or newly fixed."`
}

// Destinations returns their collection.
func (s *Store) Destinations() Collection[Destination, *Destination] {
	return Collection[Destination, *Destination]{s, "destination"}
}

// Hook is what is secret of a webhook.
type Hook struct {
	URL    string `json:"url,omitempty" maxLength:"2000" writeOnly:"true" doc:"Left out, it stays as it is."`
	Secret string `json:"secret,omitempty" maxLength:"200" writeOnly:"true" doc:"It signs each request, and has at least 16 characters. Left out, it stays as it is."`
}

func hookPurpose(destination string) string { return "the webhook " + destination }

// SetHook stores a destination's Hook, encrypted.
func (s *Store) SetHook(ctx context.Context, destination string, hook Hook) error {
	return s.do(ctx, `INSERT INTO destination_secrets (destination_id, encrypted) VALUES (?, ?)
		ON CONFLICT (destination_id) DO UPDATE SET encrypted = excluded.encrypted`, destination, s.Encrypt(hookPurpose(destination), hook))
}

// Hook returns a destination's Hook.
func (s *Store) Hook(ctx context.Context, destination string) (hook Hook, err error) {
	text, err := one[string](ctx, s, "webhook", `SELECT encrypted FROM destination_secrets WHERE destination_id = ?`, destination)
	if err == nil && !s.Decrypt(hookPurpose(destination), text, &hook) {
		err = refusal.Invalid("url", "The URL and the secret were encrypted under another server key. Enter them again.")
	}
	return hook, err
}

// WebhookHosts lists where webhooks may go.
type WebhookHosts struct {
	Hosts []string `json:"hosts" maxItems:"100" doc:"Such as hooks.slack.com, *.example.com or http://ci.internal:8080. With no scheme, only HTTPS is allowed."`
}

// WebhookHosts returns the allowed hosts. At first there is none.
func (s *Store) WebhookHosts(ctx context.Context) (WebhookHosts, error) {
	return document[WebhookHosts](ctx, s, "list of hosts", `SELECT doc FROM site WHERE name = 'webhook-hosts'`)
}

// SetWebhookHosts replaces the allowed hosts.
func (s *Store) SetWebhookHosts(ctx context.Context, hosts WebhookHosts) error {
	return s.do(ctx, `UPDATE site SET doc = ? WHERE name = 'webhook-hosts'`, asJSON(hosts))
}
