package store

import (
	"context"
	"strings"
)

// SealedCredential is a credential that only the robots of one pool can open.
type SealedCredential struct {
	Name      string `json:"name"`
	Pool      string `json:"pool"`
	PublicKey string `json:"public_key"`
	Envelope  []byte `json:"envelope"`
	// Fields and Origins are what its sender said that it holds. Only those in the envelope count.
	Fields    []string `json:"fields"`
	Origins   string   `json:"origins"`
	UpdatedAt int64    `json:"updated_at"`
}

// Envelopes returns those of the named credentials that a folder holds for a pool, under the names as given.
func (s *Store) Envelopes(ctx context.Context, folder, pool string, names []string) (map[string][]byte, error) {
	envelopes := map[string][]byte{}
	if len(names) == 0 {
		return envelopes, nil
	}
	given := map[string][]string{}
	var keys []string
	for _, name := range names {
		key := strings.ToLower(name)
		keys, given[key] = append(keys, key), append(given[key], name)
	}
	found, err := documents[SealedCredential](ctx, s, `SELECT doc FROM sealed_credentials WHERE folder = ? AND pool = ? AND name IN (?)`, folder, pool, keys)
	for _, credential := range found {
		for _, name := range given[credential.Name] {
			envelopes[name] = credential.Envelope
		}
	}
	return envelopes, err
}
