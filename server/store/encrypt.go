package store

import (
	"encoding/base64"
	"encoding/json"
)

// Encrypt returns a value as text that only a server with the same key can read, and only for the same purpose.
func (s *Store) Encrypt(purpose string, value any) string {
	return base64.RawURLEncoding.EncodeToString(s.cipher.Seal(nil, nil, []byte(asJSON(value)), []byte(purpose)))
}

// Decrypt undoes Encrypt, and reports whether it could.
func (s *Store) Decrypt(purpose, text string, value any) bool {
	sealed, _ := base64.RawURLEncoding.DecodeString(text) // What is left of it will not open.
	plain, err := s.cipher.Open(nil, nil, sealed, []byte(purpose))
	return err == nil && json.Unmarshal(plain, value) == nil
}
