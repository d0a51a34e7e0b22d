package api

import (
	"errors"
	"net/http"
	"time"

	"github.com/google/go-github/v62/github"
)

var (
	// ErrGone means that the App no longer has the repository.
	ErrGone = errors.New("the App is not installed on this repository")
	// ErrUnknown means that GitHub does not show a pull request.
	ErrUnknown = errors.New("no such pull request")
	// ErrReadOnly means that the token may not write checks.
	ErrReadOnly = errors.New("the token may not write checks")
	// ErrRejected means that GitHub will never take this request.
	ErrRejected = errors.New("GitHub rejected the check")
)

// LimitError is a rate limit.
type LimitError struct{ Until time.Time }

func (e *LimitError) Error() string {
	return "GitHub's rate limit holds until " + e.Until.UTC().Format(time.RFC3339)
}

// LimitedUntil reports whether an error is a rate limit, and when that ends.
func LimitedUntil(err error) (time.Time, bool) {
	if limit, ok := errors.AsType[*LimitError](err); ok {
		return limit.Until, true
	}
	// go-github holds a request back by itself once an answer has said that none is left.
	if limit, ok := errors.AsType[*github.RateLimitError](err); ok {
		return limit.Rate.Reset.Add(time.Second), true
	}
	return time.Time{}, false
}

func statusOf(err error) int {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok && refusal.Response != nil {
		return refusal.Response.StatusCode
	}
	return 0
}

func isNotFound(err error) bool { return statusOf(err) == http.StatusNotFound }
