package seal_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"testhand/shared/seal"
)

var ann = seal.Credential{Username: "ann", Password: "pässword <1>", TOTP: "JBSWY3DP", Origins: "https://app.example.com"}

func newKey(t testing.TB) *seal.Key {
	key, err := seal.NewKey()
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func TestAnEnvelopeOpensOnlyWholeWithItsKeyAndUnderItsName(t *testing.T) {
	key := newKey(t)
	envelope, err := seal.Seal(key.Public(), "shop", "ann", ann)
	if err != nil || bytes.Contains(envelope, []byte("example")) {
		t.Fatal(err)
	}
	text, _ := key.Export()
	copied, err := seal.ParseKey(text + "\n")
	if err != nil {
		t.Fatal(err)
	}
	if opened, err := copied.Open("shop", "ann", envelope); opened != ann || err != nil {
		t.Fatalf("a copy of the key gave %v", err)
	}
	refused := func(key *seal.Key, folder, name string, envelope []byte) {
		t.Helper()
		if _, err := key.Open(folder, name, envelope); !errors.Is(err, seal.ErrNotOurs) {
			t.Errorf("%s/%s gave %v", folder, name, err)
		}
	}
	refused(newKey(t), "shop", "ann", envelope)
	refused(key, "bank", "ann", envelope)
	refused(key, "shop", "Ann", envelope)
	refused(key, "sho", "pann", envelope)
	for i := range envelope {
		altered := slices.Clone(envelope)
		altered[i] ^= 1
		refused(key, "shop", "ann", altered)
		refused(key, "shop", "ann", envelope[:i])
	}
}

func TestWhatNoRobotCouldUseIsNotSealed(t *testing.T) {
	public := newKey(t).Public()
	for _, c := range []struct {
		want, key, folder, name string
		credential              seal.Credential
	}{
		{"public key", "AAAA", "shop", "ann", ann},
		{"folder", public, "shop/..", "ann", ann},
		{"name", public, "shop", "..", ann},
		{"name", public, "shop", "", ann},
		{"origins", public, "shop", "ann", seal.Credential{Password: "x"}},
		{"origins", public, "shop", "ann", seal.Credential{Password: "x", Origins: "example.com"}},
		{"password", public, "shop", "ann", seal.Credential{Origins: ann.Origins}},
		{"at most", public, "shop", "ann", seal.Credential{Password: strings.Repeat("x", seal.MaxEnvelopeBytes), Origins: ann.Origins}},
	} {
		if _, err := seal.Seal(c.key, c.folder, c.name, c.credential); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestACredentialIsNeverPrinted(t *testing.T) {
	if text := fmt.Sprintf("%v %+v %#v", ann, &ann, []seal.Credential{ann}); strings.Contains(text, "ssword") {
		t.Error(text)
	}
}
