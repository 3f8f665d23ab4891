// Package seal encrypts a credential so that only the robots of one pool can read it.
//
// An envelope is single-shot HPKE (RFC 9180) in base mode, with DHKEM(X25519, HKDF-SHA256), HKDF-SHA256,
// AES-256-GCM and no associated data: the 32 bytes of the encapsulated key, and then the ciphertext.
// Its info is the UTF-8 of "testhand-credential-1/FOLDER/NAME", so it opens under no other name.
// Its plaintext is a Credential in JSON, so its origins cannot be changed without replacing its values.
// A key is written as its 32 raw bytes in standard base64.
package seal

import (
	"crypto/ecdh"
	"crypto/hpke"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const (
	// MaxEnvelopeBytes bounds an envelope.
	MaxEnvelopeBytes = 64 << 10
	// minEnvelopeBytes is the encapsulated key and the tag.
	minEnvelopeBytes = 32 + 16
)

// ErrNotOurs says that an envelope was sealed to another key or under another name, or was altered.
var ErrNotOurs = errors.New("it was sealed to another key, or under another name")

func kem() hpke.KEM { return hpke.DHKEM(ecdh.X25519()) }

func info(folder, name string) ([]byte, error) {
	return []byte("testhand-credential-1/" + folder + "/" + name), CheckPath(folder, name)
}

// Seal returns the envelope of a credential, for the robots whose public key is given.
func Seal(publicKey, folder, name string, c Credential) ([]byte, error) {
	key, err := parsePublicKey(publicKey)
	if err != nil {
		return nil, err
	}
	bound, err := info(folder, name)
	if err := errors.Join(err, c.Validate()); err != nil {
		return nil, err
	}
	plain, _ := json.Marshal(c) // It holds only strings.
	envelope, err := hpke.Seal(key, hpke.HKDFSHA256(), hpke.AES256GCM(), bound, plain)
	if err != nil {
		return nil, err
	}
	return envelope, CheckEnvelope(envelope)
}

// CheckEnvelope checks all that can be checked without the private key: the size.
func CheckEnvelope(envelope []byte) error {
	if len(envelope) <= minEnvelopeBytes || len(envelope) > MaxEnvelopeBytes {
		return fmt.Errorf("an envelope has more than %d bytes, and at most %d", minEnvelopeBytes, MaxEnvelopeBytes)
	}
	return nil
}

// CheckPublicKey refuses a text that is no public key.
func CheckPublicKey(text string) error {
	_, err := parsePublicKey(text)
	return err
}

func parsePublicKey(text string) (hpke.PublicKey, error) {
	raw, err := base64.StdEncoding.DecodeString(text)
	key, bad := kem().NewPublicKey(raw)
	if err != nil || bad != nil {
		return nil, errors.New("a public key is 32 bytes in base64")
	}
	return key, nil
}

// Key is a pool's private key.
type Key struct{ private hpke.PrivateKey }

// NewKey makes a key.
func NewKey() (*Key, error) {
	private, err := kem().GenerateKey()
	return &Key{private}, err
}

// ParseKey reads what Export wrote.
func ParseKey(text string) (*Key, error) {
	raw, err := base64.StdEncoding.DecodeString(strings.TrimSpace(text))
	private, bad := kem().NewPrivateKey(raw)
	if err != nil || bad != nil {
		return nil, errors.New("a private key is 32 bytes in base64")
	}
	return &Key{private}, nil
}

// Export writes the private key.
func (k *Key) Export() (string, error) {
	raw, err := k.private.Bytes()
	return base64.StdEncoding.EncodeToString(raw), err
}

// Public returns the key to seal to.
func (k *Key) Public() string {
	return base64.StdEncoding.EncodeToString(k.private.PublicKey().Bytes())
}

// Open reads an envelope.
func (k *Key) Open(folder, name string, envelope []byte) (c Credential, err error) {
	bound, err := info(folder, name)
	if err != nil {
		return c, err
	}
	plain, err := hpke.Open(k.private, hpke.HKDFSHA256(), hpke.AES256GCM(), bound, envelope)
	if err != nil {
		return c, ErrNotOurs
	}
	// The decoder's error could quote a part of a secret.
	if json.Unmarshal(plain, &c) != nil {
		return Credential{}, errors.New("what it holds is no credential")
	}
	return c, nil
}
