package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"testhand/shared/seal"
)

// readCredential asks a person for a username, a password and a TOTP seed, or takes them as the lines of standard input.
func readCredential(ctx context.Context, origins string) (seal.Credential, error) {
	read := credentialLines
	input := int(os.Stdin.Fd())
	if state, err := term.GetState(input); err == nil {
		defer term.Restore(input, state) //nolint:errcheck // It turns the echo on again after an interrupt, if it can.
		read = func() ([3]string, error) { return askCredential(input) }
	}
	var values [3]string
	done := make(chan error, 1)
	// Nothing interrupts a read of standard input, so after a signal this goroutine ends with the process.
	go func() {
		var err error
		values, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return seal.Credential{}, errors.New("interrupted, and nothing was changed")
	case err := <-done:
		return seal.Credential{Username: values[0], Password: values[1], TOTP: strings.TrimSpace(values[2]), Origins: origins}, err
	}
}

func askCredential(terminal int) (values [3]string, err error) {
	fmt.Fprintln(os.Stderr, "What you type is not shown. Leave empty what the account does not have.")
	for i, label := range []string{"Username", "Password", "TOTP seed"} {
		fmt.Fprint(os.Stderr, label, ": ")
		typed, err := term.ReadPassword(terminal)
		if fmt.Fprintln(os.Stderr); err != nil {
			return values, err
		}
		values[i] = string(typed)
	}
	return values, nil
}

func credentialLines() (values [3]string, err error) {
	text, err := io.ReadAll(io.LimitReader(os.Stdin, seal.MaxEnvelopeBytes+1))
	if err != nil {
		return values, err
	}
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"), "\n")
	// One line alone is most likely a password, which must not be taken for a username: those are not hidden.
	if len(lines) < 2 || len(lines) > len(values) || len(text) > seal.MaxEnvelopeBytes {
		return values, errors.New("standard input must have two or three lines: the username, the password and, if there is one, the TOTP seed")
	}
	copy(values[:], lines)
	return values, nil
}
