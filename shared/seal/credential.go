package seal

import (
	"errors"
	"fmt"
	"io"
	"regexp"

	"testhand/shared/origin"
)

// Credential is an account in the clear, on its way into or out of an envelope or Vault.
type Credential struct {
	Username string `json:"username,omitempty"`
	Password string `json:"password,omitempty"`
	// TOTP is the seed of one-time codes.
	TOTP string `json:"totp,omitempty"`
	// Origins lists where it may be typed, with commas between.
	Origins string `json:"origins"`
}

// Format keeps the values out of logs and errors.
func (Credential) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, "(a credential)") }

// Fields names the values that it has.
func (c Credential) Fields() (names []string) {
	for _, field := range [][2]string{{"username", c.Username}, {"password", c.Password}, {"totp", c.TOTP}} {
		if field[1] != "" {
			names = append(names, field[0])
		}
	}
	return names
}

// Validate refuses a credential that no robot would use.
func (c Credential) Validate() error {
	if c.Username == "" && c.Password == "" && c.TOTP == "" {
		return errors.New("password: a credential needs a username, a password or a TOTP seed")
	}
	origins, err := origin.Parse(c.Origins)
	if err != nil {
		return fmt.Errorf("origins: %w", err)
	}
	if origins.Empty() {
		return errors.New("origins: say where the credential may be typed, such as https://app.example.com")
	}
	return nil
}

var validName = regexp.MustCompile(`^[\pL\pN_]([\pL\pN _.@-]{0,98}[\pL\pN_])?$`)

// CheckName refuses a name of a folder or a credential that could be read as a path.
func CheckName(name string) error {
	if !validName.MatchString(name) {
		return fmt.Errorf("%.100q is no name: use up to 100 letters and digits, with spaces, dots, dashes or @ between them", name)
	}
	return nil
}

// CheckPath checks both names of a credential.
func CheckPath(folder, name string) error {
	if err := CheckName(folder); err != nil {
		return fmt.Errorf("folder: %w", err)
	}
	if err := CheckName(name); err != nil {
		return fmt.Errorf("name: %w", err)
	}
	return nil
}
