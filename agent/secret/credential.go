package secret

import (
	"cmp"
	"fmt"
	"time"

	"testhand/shared/origin"
	"testhand/shared/seal"
	"testhand/shared/testcase"
)

// Credential is one account of an app under test.
type Credential struct {
	Name, Username string
	Password       Value
	// TOTP is the seed of one-time codes: base32, or an otpauth:// URL.
	TOTP Value
	// Origins is where the credential may be typed.
	Origins origin.Set

	fromVariables bool
}

// Stored reads a credential that came from Vault or out of an envelope.
func Stored(name string, stored seal.Credential) (Credential, error) {
	origins, err := origin.Parse(stored.Origins)
	if err != nil {
		return Credential{}, fmt.Errorf("the origins of the credential %q: %w", name, err)
	}
	return Credential{
		Name: name, Username: stored.Username, Origins: origins,
		Password: fieldValue(name, testcase.Password, stored.Password), TOTP: fieldValue(name, testcase.TOTP, stored.TOTP),
	}, nil
}

// Advice says how to give the credential a field, in the place that it came from.
func (c Credential) Advice(field string) string {
	if c.fromVariables {
		return "set " + Variable(c.Name, field)
	}
	return "enter the credential again, with its " + field + " set"
}

// Field returns the password for testcase.Password, and the code that is valid now for testcase.TOTP.
func (c Credential) Field(field string, now time.Time) (Value, error) {
	switch {
	case field == testcase.Password && !c.Password.Empty():
		return fieldValue(c.Name, field, c.Password.Reveal()), nil
	case field == testcase.TOTP && !c.TOTP.Empty():
		code, ok := oneTimeCode(c.TOTP.Reveal(), now)
		if !ok {
			return Value{}, fmt.Errorf("the TOTP seed of the credential %q cannot be read: %s to a base32 key or an otpauth://totp/ URL",
				c.Name, c.Advice(field))
		}
		return fieldValue(c.Name, field, code), nil
	case field == testcase.Password || field == testcase.TOTP:
		return Value{}, fmt.Errorf("the credential %q has no %s: %s", c.Name, field, c.Advice(field))
	}
	return Value{}, fmt.Errorf("%q is not a secret field of a credential: use %s or %s", field, testcase.Password, testcase.TOTP)
}

// Has returns an error that says what to set if the credential lacks a field. No field means the password.
func (c Credential) Has(field string) (err error) {
	switch {
	case field != testcase.Username:
		_, err = c.Field(cmp.Or(field, testcase.Password), time.Now())
	case c.Username == "":
		err = fmt.Errorf("the credential %q has no %s: %s", c.Name, field, c.Advice(field))
	}
	return err
}

func fieldValue(name, field, value string) Value {
	return New(testcase.Placeholder{Name: name, Credential: true, Field: field}.String(), value)
}
