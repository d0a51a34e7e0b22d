package api

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/google/go-github/v62/github"

	"gitgm/ghapp/internal/pace"
)

var (
	// ErrGone means that the App no longer has the repository.
	ErrGone = errors.New("the App is not installed on this repository")
	// ErrUnknown means that GitHub does not show a pull request.
	ErrUnknown = errors.New("no such pull request")
	// ErrNotPermitted means that the token lacks a permission.
	ErrNotPermitted = errors.New("the token lacks a permission")
	// ErrRejected means that GitHub will never take this request.
	ErrRejected = errors.New("GitHub rejected the request")
)

// permissionWords are in the 403 for a missing permission. Any other 403 may be a limit, a policy or a proxy.
var permissionWords = []string{"Resource not accessible by", "must authenticate via a GitHub App"}

// refusalIn returns GitHub's answer in an error, or an empty one.
func refusalIn(err error) (status int, message string) {
	if refusal, ok := errors.AsType[*github.ErrorResponse](err); ok && refusal.Response != nil {
		return refusal.Response.StatusCode, refusal.Message
	}
	return 0, ""
}

func statusOf(err error) int {
	status, _ := refusalIn(err)
	return status
}

func isNotFound(err error) bool { return statusOf(err) == http.StatusNotFound }

func lacksPermission(err error) bool {
	status, message := refusalIn(err)
	return status == http.StatusForbidden && slices.ContainsFunc(permissionWords, func(words string) bool { return strings.Contains(message, words) })
}

// classified marks the refusals that no retry changes. GitHub answers 404 for what a token may not see.
func classified(err error) error {
	switch {
	case lacksPermission(err), isNotFound(err):
		return fmt.Errorf("%w: %w", ErrNotPermitted, err)
	case statusOf(err) == http.StatusUnprocessableEntity:
		return fmt.Errorf("%w: %w", ErrRejected, err)
	}
	return err
}

// MayHaveLanded reports whether a write that failed may have taken effect all the same.
func MayHaveLanded(err error) bool {
	status := statusOf(err)
	_, held := errors.AsType[*pace.Hold](err)
	return !held && !errors.Is(err, ErrGone) && (status == 0 || status >= 500)
}
