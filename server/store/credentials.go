package store

import "context"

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

// Envelopes returns those of the named credentials that a folder holds for a pool.
func (s *Store) Envelopes(ctx context.Context, folder, pool string, names []string) (map[string][]byte, error) {
	envelopes := map[string][]byte{}
	if len(names) == 0 {
		return envelopes, nil
	}
	found, err := documents[SealedCredential](ctx, s, `SELECT doc FROM sealed_credentials WHERE folder = ? AND pool = ? AND name IN (?)`, folder, pool, names)
	for _, credential := range found {
		envelopes[credential.Name] = credential.Envelope
	}
	return envelopes, err
}
