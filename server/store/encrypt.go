package store

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"testhand/shared/run"
	"testhand/shared/testcase"
)

const concealedPrefix = "encrypted:"

func newCipher(key string) (cipher.AEAD, error) {
	sum := sha256.Sum256([]byte(key))
	block, err := aes.NewCipher(sum[:])
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// Conceal returns a project's parameters with those that sound secret encrypted, as they are stored and returned.
// One that already is stays as it is, so a client can send back what it got.
func (s *Store) Conceal(project string, parameters map[string]string) map[string]string {
	parameters = maps.Clone(parameters)
	for name, value := range parameters {
		if testcase.SecretName(name) && value != "" && !IsConcealed(value) {
			sealed := s.cipher.Seal(nil, nil, []byte(value), concealedFor(project, name))
			parameters[name] = concealedPrefix + base64.RawURLEncoding.EncodeToString(sealed)
		}
	}
	return parameters
}

// Reveal undoes Conceal, for a robot.
func (s *Store) Reveal(project string, parameters map[string]string) (map[string]string, error) {
	parameters = maps.Clone(parameters)
	for name, value := range parameters {
		if text, concealed := strings.CutPrefix(value, concealedPrefix); concealed {
			// "p-assword" is the same parameter as "password", but a robot would show its value.
			if !testcase.SecretName(name) {
				return nil, fmt.Errorf("the parameter %q is encrypted, but its name does not sound secret: enter it again", name)
			}
			sealed, _ := base64.RawURLEncoding.DecodeString(text) // What is left of it will not open.
			plain, err := s.cipher.Open(nil, nil, sealed, concealedFor(project, name))
			if err != nil {
				return nil, fmt.Errorf("the parameter %q was encrypted under another name, project or server key: enter it again", name)
			}
			parameters[name] = string(plain)
		}
	}
	return parameters, nil
}

// concealedFor binds a value to its name, since a robot hides it only while that name sounds secret.
func concealedFor(project, name string) []byte { return []byte(project + "/" + testcase.NameKey(name)) }

// IsConcealed reports whether a parameter's value is one that Conceal has encrypted.
func IsConcealed(value string) bool { return strings.HasPrefix(value, concealedPrefix) }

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

// Unreadable counts the webhooks, projects and environments whose secrets were encrypted under another key.
func (s *Store) Unreadable(ctx context.Context) (count int, err error) {
	hooks, err := all[struct{ ID, Encrypted string }](ctx, s, `SELECT destination_id AS id, encrypted FROM destination_secrets`)
	for _, hook := range hooks {
		if !s.Decrypt(hookPurpose(hook.ID), hook.Encrypted, &Hook{}) {
			count++
		}
	}
	layers, failed := all[struct{ Project, Doc string }](ctx, s, `SELECT id AS project, doc FROM projects
		UNION ALL SELECT project_id, doc FROM documents WHERE kind = ?`, s.Environments().Kind())
	for _, layer := range layers {
		var stored struct{ Settings run.Settings }
		failed = errors.Join(failed, json.Unmarshal([]byte(layer.Doc), &stored))
		if _, unreadable := s.Reveal(layer.Project, stored.Settings.Parameters); unreadable != nil {
			count++
		}
	}
	return count, errors.Join(err, failed)
}
