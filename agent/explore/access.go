package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"testhand/shared/testcase"
)

// CheckAccess opens the app, and signs in if there is a credential and a way to. Its error says what to correct.
func (e *Explorer) CheckAccess(ctx context.Context) error {
	if err := e.takeAnswers(); err != nil {
		return err
	}
	w, err := e.begin(ctx, false)
	if err != nil {
		return err
	}
	defer w.stepper.Close()
	// What a page sends by itself is asked about later.
	fatal := func(step testcase.Step) error {
		done, stop := w.do(ctx, step)
		if err := failure(done); err != nil || !e.guard.origins.Allows(w.url()) {
			return cmp.Or(errors.Join(stop, err), errors.New("it shows no page"))
		}
		return nil
	}
	if err := fatal(e.open(e.URL)); err != nil {
		return fmt.Errorf("the app cannot be opened: %w", err)
	}
	view, status := w.sight.View, w.sight.Status
	switch canSignIn := view.SignInForm().Form != nil || view.SignInLink() != nil; {
	case status >= http.StatusBadRequest && (!canSignIn || status > http.StatusForbidden):
		return fmt.Errorf("%s answers with HTTP %d. Check the address", e.URL, status)
	case e.Credential == "" || !canSignIn:
		return nil
	}
	if err := fatal(e.signIn()); err != nil {
		return fmt.Errorf("the credential %q does not sign in: %w", e.Credential, err)
	}
	return nil
}
