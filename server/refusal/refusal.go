// Package refusal is the errors that are the caller's to mend. Any other error is the server's.
package refusal

import (
	"errors"
	"fmt"
	"net/http"
)

// Error is a request that was refused, and changed nothing.
type Error struct {
	Status int
	// Field is the part of the request at fault, such as settings.model, if one is.
	Field   string
	Message string
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// New refuses a request with any status.
func New(status int, field, format string, args ...any) error {
	return &Error{status, field, fmt.Sprintf(format, args...)}
}

// Invalid refuses a field's value.
func Invalid(field, format string, args ...any) error {
	return New(http.StatusUnprocessableEntity, field, format, args...)
}

// Conflict refuses what does not fit the present state.
func Conflict(field, format string, args ...any) error {
	return New(http.StatusConflict, field, format, args...)
}

// Forbidden refuses what the caller has no right to.
func Forbidden(field, format string, args ...any) error {
	return New(http.StatusForbidden, field, format, args...)
}

// NotFound says that there is no such thing, or none that the caller may know of.
func NotFound(what string) error { return New(http.StatusNotFound, "", "There is no such %s.", what) }

// IsNotFound reports whether err is from NotFound.
func IsNotFound(err error) bool {
	refused, ok := errors.AsType[*Error](err)
	return ok && refused.Status == http.StatusNotFound
}

// MissingAs turns a NotFound into a fault of the field that named the thing.
func MissingAs(field string, err error) error {
	if IsNotFound(err) {
		return Invalid(field, "%v", err)
	}
	return err
}
