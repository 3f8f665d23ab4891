package secret_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"testhand/agent/secret"
	"testhand/shared/testcase"
)

// The SHA-1 key of RFC 6238's test vectors.
const seed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

func lookUp(t *testing.T, variables ...string) (secret.Credential, error) {
	for i := range variables {
		variables[i] = "TESTHAND_CREDENTIAL_SHOP_ADMIN_" + variables[i]
	}
	return secret.Environment(variables).Lookup(t.Context(), "shop-Admin")
}

func TestLookup(t *testing.T) {
	c, err := lookUp(t, "USERNAME=ann", "PASSWORD= a=b ", "ORIGINS=https://app.test")
	if err != nil || c.Username != "ann" || !c.Origins.Allows("https://app.test/login") {
		t.Fatalf("got %v, %v", c, err)
	}
	password, err := c.Field(testcase.Password, time.Time{})
	if err != nil || password.Reveal() != " a=b " || password.String() != "<<credential:shop-Admin.password>>" {
		t.Errorf("the password is %v, %v", password, err)
	}
}

func TestErrorsNameTheVariable(t *testing.T) {
	_, missing := lookUp(t, "ORIGINS=https://app.test")
	_, badOrigins := lookUp(t, "USERNAME=ann", "ORIGINS=app.test")
	c, err := lookUp(t, "USERNAME=ann", "PASSWORD=")
	if err != nil || !c.Origins.Empty() || !errors.Is(missing, secret.ErrNotFound) {
		t.Fatalf("got %v, %v and %v", c, err, missing)
	}
	_, noPassword := c.Field(testcase.Password, time.Time{})
	_, noSeed := c.Field(testcase.TOTP, time.Time{})
	for field, err := range map[string]error{"USERNAME": missing, "ORIGINS": badOrigins, "PASSWORD": noPassword, "TOTP": noSeed} {
		if err == nil || !strings.Contains(err.Error(), "TESTHAND_CREDENTIAL_SHOP_ADMIN_"+field) {
			t.Errorf("%s: got %v", field, err)
		}
	}
	if _, err := c.Field(testcase.Username, time.Time{}); err == nil {
		t.Error("the user name was given as a secret")
	}
}

func TestOneTimeCodes(t *testing.T) {
	for written, want := range map[string]string{
		seed: "287082",
		"gezd gnbv gy3t qojq gezd gnbv gy3t qojq":                                                "287082",
		"otpauth://totp/Shop:ann?digits=8&secret=" + seed:                                        "94287082",
		"otpauth://totp/Shop:ann?period=60&secret=" + seed:                                       "755224",
		"otpauth://totp/a?digits=8&algorithm=SHA256&secret=" + seed + "GEZDGNBVGY3TQOJQGEZA====": "46119246",
	} {
		c, _ := lookUp(t, "TOTP="+written)
		code, err := c.Field(testcase.TOTP, time.Unix(59, 0))
		if err != nil || code.Reveal() != want || code.String() != "<<credential:shop-Admin.totp>>" {
			t.Errorf("%s gives %q, %v; want %s", written, code.Reveal(), err, want)
		}
	}
}

func TestBadSeedsAreRefusedAndNotQuoted(t *testing.T) {
	for _, written := range []string{
		" ", seed + "!", "otpauth://totp/a", "otpauth://hotp/a?secret=" + seed, "otpauth://totp/%zz?secret=" + seed, "otpauth://totp/a?digits=99&secret=" + seed,
	} {
		c, _ := lookUp(t, "TOTP="+written)
		if _, err := c.Field(testcase.TOTP, time.Unix(59, 0)); err == nil || !strings.Contains(err.Error(), "_TOTP") || strings.Contains(err.Error(), seed) {
			t.Errorf("%q gives %v", written, err)
		}
	}
}

func TestSecretsAreThePasswordsAndSeeds(t *testing.T) {
	source := secret.Environment([]string{
		"OTHER_PASSWORD=other", "TESTHAND_CREDENTIAL_A_USERNAME=ann", "TESTHAND_CREDENTIAL_A_PASSWORD=hunter2",
		"TESTHAND_CREDENTIAL_B_C_TOTP=otpauth://totp/b?secret=" + seed, "TESTHAND_CREDENTIAL_D_PASSWORD=",
	})
	got := secret.NewRedactor(source.Secrets()...).Redact("other ann hunter2 " + seed)
	if want := "other ann <<credential:a.password>> <<credential:b_c.totp>>"; got != want {
		t.Errorf("got %q; want %q", got, want)
	}
}
