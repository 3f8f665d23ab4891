package secret

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"testhand/shared/seal"
	"testhand/shared/testcase"
)

const variablePrefix = "TESTHAND_CREDENTIAL_"

// OriginsField is the field of a credential that no step can name.
const OriginsField = "origins"

var (
	// ErrNotFound says that a source has no credential of that name.
	ErrNotFound = errors.New("no such credential")
	// ErrUnavailable says that a source cannot answer, which is no fault of the case.
	ErrUnavailable = errors.New("credentials cannot be read")
)

// Variable names the environment variable for a credential's field: username, password, totp or origins.
func Variable(name, field string) string {
	return variablePrefix + strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToUpper(name+"_"+field))
}

// Variables is a source of credentials: the TESTHAND_CREDENTIAL_* variables of an environment.
type Variables struct {
	values map[string]Value
}

// Environment reads credentials from NAME=value entries, such as those of os.Environ.
func Environment(environ []string) *Variables {
	values := map[string]Value{}
	for _, entry := range environ {
		variable, value, _ := strings.Cut(entry, "=")
		variable = strings.ToUpper(variable)
		if strings.HasPrefix(variable, variablePrefix) {
			values[variable] = New(variable, value)
		}
	}
	return &Variables{values}
}

// Lookup returns the credential of that name. Its Origins are empty if their variable is unset.
func (v *Variables) Lookup(_ context.Context, name string) (Credential, error) {
	read := func(field string) string { return v.values[Variable(name, field)].Reveal() }
	stored := seal.Credential{Username: read(testcase.Username), Password: read(testcase.Password), TOTP: read(testcase.TOTP)}
	if stored == (seal.Credential{}) {
		return Credential{}, fmt.Errorf("%w as %q: set %s and %s",
			ErrNotFound, name, Variable(name, testcase.Username), Variable(name, testcase.Password))
	}
	stored.Origins = read(OriginsField)
	c, err := Stored(name, stored)
	if err != nil {
		return Credential{}, fmt.Errorf("%s: %w", Variable(name, OriginsField), err)
	}
	c.fromVariables = true
	return c, nil
}

// Names lists the credentials, in order and in lower case.
func (v *Variables) Names() []string {
	names := map[string]bool{}
	for variable, value := range v.values {
		for _, field := range []string{testcase.Username, testcase.Password, testcase.TOTP} {
			if name, ok := nameIn(variable, field); ok && !value.Empty() {
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// nameIn returns the name of the credential, if the variable holds this field of one.
func nameIn(variable, field string) (string, bool) {
	return strings.CutSuffix(strings.ToLower(strings.TrimPrefix(variable, variablePrefix)), "_"+field)
}

// Secrets lists every password and TOTP seed, for a Redactor. A seed is also listed as its bare key.
func (v *Variables) Secrets() []Value {
	var secrets []Value
	for _, variable := range slices.Sorted(maps.Keys(v.values)) {
		value := v.values[variable].Reveal()
		for _, field := range []string{testcase.Password, testcase.TOTP} {
			name, ok := nameIn(variable, field)
			if !ok || value == "" {
				continue
			}
			secrets = append(secrets, fieldValue(name, field, value))
			if key, _, ok := parseSeed(value); field == testcase.TOTP && ok && key != value {
				secrets = append(secrets, fieldValue(name, field, key))
			}
		}
	}
	return secrets
}
