package model

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// StatusError is an HTTP answer other than success.
type StatusError struct {
	Status int
	// Code is the provider's name for the error, if it gave one.
	Code    string
	Message string
	// RetryAfter is how long the provider asked to be left alone, or zero.
	RetryAfter time.Duration
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("HTTP %d: %s", e.Status, cmp.Or(e.Message, http.StatusText(e.Status)))
}

// advice says what to correct if no later call can work, and is empty otherwise.
func (e *StatusError) advice() string {
	switch {
	case e.Status == http.StatusUnauthorized || e.Status == http.StatusForbidden || e.Code == "API_KEY_INVALID":
		return "check its key"
	case e.Status == http.StatusPaymentRequired || e.Code == "insufficient_quota" || strings.HasSuffix(e.Code, "spend_limit_reached"):
		return "check the account's credit"
	case e.Status == http.StatusNotFound || e.Code == "model_not_found":
		return "check its name and URL"
	case e.Status < http.StatusBadRequest:
		return "check its URL, which redirects"
	}
	return ""
}

// busy reports a rate limit or an overload.
func (e *StatusError) busy() bool {
	const anthropicOverloaded = 529
	return e.Status == http.StatusTooManyRequests || e.Status == http.StatusServiceUnavailable || e.Status == anthropicOverloaded
}

// transient reports whether the same request may work next time.
func (e *StatusError) transient() bool {
	return e.Status >= http.StatusInternalServerError || e.Status == http.StatusRequestTimeout || e.Status == http.StatusConflict
}

// newStatusError reads the error body that all three APIs share, and the details that two of them add.
func newStatusError(response *http.Response, body []byte) *StatusError {
	var parsed struct {
		Error struct {
			Message, Code string
			Details       json.RawMessage
		}
	}
	var google []struct{ Reason, RetryDelay string }
	var anthropic struct {
		ErrorCode string `json:"error_code"`
	}
	// A field of another type, such as Google's numeric code, is skipped and the others are still read.
	_ = json.Unmarshal(body, &parsed)
	_ = json.Unmarshal(parsed.Error.Details, &google)
	_ = json.Unmarshal(parsed.Error.Details, &anthropic)
	e := &StatusError{
		Status:     response.StatusCode,
		Code:       cmp.Or(parsed.Error.Code, anthropic.ErrorCode),
		Message:    cmp.Or(parsed.Error.Message, strings.TrimSpace(string(body))),
		RetryAfter: retryAfter(response.Header.Get("Retry-After")),
	}
	for _, detail := range google {
		delay, _ := time.ParseDuration(detail.RetryDelay)
		e.Code, e.RetryAfter = cmp.Or(e.Code, detail.Reason), max(e.RetryAfter, delay)
	}
	return e
}

func retryAfter(header string) time.Duration {
	if date, err := http.ParseTime(header); err == nil {
		return max(time.Until(date), 0)
	}
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		const year = 365 * 24 * 60 * 60 // keeps the duration from overflowing
		return time.Duration(min(seconds, year) * float64(time.Second))
	}
	return 0
}
