package store

import (
	"context"
	"encoding/json"
	"slices"

	"testhand/server/refusal"
)

const maxFolderCredentials = 2000

// StoredCredential is an envelope that only the robots of one pool can open or, with no Pool, a note of what
// was written to Vault.
type StoredCredential struct {
	Name      string `json:"name"`
	Pool      string `json:"pool"`
	PublicKey string `json:"public_key"`
	Envelope  []byte `json:"envelope"`
	// Fields and Origins are for showing. Only those that are kept with the values count.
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
	found, err := documents[StoredCredential](ctx, s, `SELECT doc FROM credentials WHERE folder = ? AND pool = ? AND pool <> '' AND name IN (?)`, folder, pool, names)
	for _, credential := range found {
		envelopes[credential.Name] = credential.Envelope
	}
	return envelopes, err
}

// Credentials lists a folder's.
func (s *Store) Credentials(ctx context.Context, folder string) ([]StoredCredential, error) {
	return documents[StoredCredential](ctx, s, `SELECT doc FROM credentials WHERE folder = ?`, folder)
}

// RoomForCredential refuses a new credential in a folder that is full.
func (s *Store) RoomForCredential(ctx context.Context, folder, pool, name string) error {
	others, err := one[int](ctx, s, "count", `SELECT COUNT(*) FROM credentials WHERE folder = ? AND NOT (pool = ? AND name = ?)`, folder, pool, name)
	if err == nil && others >= maxFolderCredentials {
		return refusal.Conflict("", "A folder holds at most %d credentials.", maxFolderCredentials)
	}
	return err
}

// SetCredential adds or replaces a credential.
func (s *Store) SetCredential(ctx context.Context, folder string, c StoredCredential) error {
	c.UpdatedAt = Now()
	return s.do(ctx, `INSERT INTO credentials (folder, pool, name, doc) VALUES (?, ?, ?, ?)
		ON CONFLICT (folder, pool, name) DO UPDATE SET doc = excluded.doc`, folder, c.Pool, c.Name, asJSON(c))
}

// DeleteCredential removes a credential.
func (s *Store) DeleteCredential(ctx context.Context, folder, pool, name string) error {
	return s.execOne(ctx, "credential", `DELETE FROM credentials WHERE folder = ? AND pool = ? AND name = ?`, folder, pool, name)
}

// PoolKeys gives the key that each pool's credentials are sealed to.
func (s *Store) PoolKeys(ctx context.Context) (map[string]string, error) {
	pools, err := all[Pool](ctx, s, `SELECT name, public_key FROM pools`)
	keys := map[string]string{}
	for _, pool := range pools {
		keys[pool.Name] = pool.PublicKey
	}
	return keys, err
}

// RobotCredentials gives, for each pool, the names that the environments of its online robots hold.
func (s *Store) RobotCredentials(ctx context.Context) (map[string][]string, error) {
	robots, err := all[Robot](ctx, s, `SELECT DISTINCT pool, credentials FROM robots WHERE online_until > ?`, Now())
	pools := map[string][]string{}
	for _, robot := range robots {
		var names []string
		if json.Unmarshal([]byte(robot.Credentials), &names) == nil {
			pools[robot.Pool] = slices.Compact(slices.Sorted(slices.Values(append(names, pools[robot.Pool]...))))
		}
	}
	return pools, err
}
