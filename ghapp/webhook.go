package ghapp

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-github/v62/github"
)

// maxPayload is the most that GitHub sends.
const maxPayload = 25 << 20

// Webhook answers GitHub's deliveries. It acknowledges one only after store
// has returned nil for its tasks. With an empty secret it refuses them all.
func Webhook(secret string, store func(context.Context, []Task) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status, reply := receive(r, secret, store)
		if status == http.StatusUnauthorized || status == http.StatusRequestEntityTooLarge {
			refuse(w, r, status, reply)
		} else {
			http.Error(w, reply, status)
		}
	})
}

// refuse answers at once, and then lets the sender finish: one that is cut off sees a broken pipe, and not the answer.
func refuse(w http.ResponseWriter, r *http.Request, status int, reply string) {
	connection := http.NewResponseController(w)
	duplex := connection.EnableFullDuplex() == nil
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(reply)+1))
	w.Header().Set("Connection", "close")
	w.WriteHeader(status)
	fmt.Fprintln(w, reply)
	if duplex && connection.Flush() == nil {
		_, _ = io.CopyN(io.Discard, r.Body, 4*maxPayload) // the reply is out already
	}
}

func receive(r *http.Request, secret string, store func(context.Context, []Task) error) (int, string) {
	const tooLarge, unsigned = "the body is over 25 MB", "the signature does not match the webhook secret"
	signature := r.Header.Get(github.SHA256SignatureHeader)
	if r.ContentLength > maxPayload {
		return http.StatusRequestEntityTooLarge, tooLarge
	}
	if secret == "" || !strings.HasPrefix(signature, "sha256=") {
		return http.StatusUnauthorized, unsigned
	}
	payload, err := io.ReadAll(http.MaxBytesReader(nil, r.Body, maxPayload))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return http.StatusRequestEntityTooLarge, tooLarge
	} else if err != nil {
		return http.StatusBadRequest, "the body was cut short"
	}
	if github.ValidateSignature(signature, payload, []byte(secret)) != nil {
		return http.StatusUnauthorized, unsigned
	}
	delivery := github.DeliveryID(r)
	if delivery == "" {
		delivery = fmt.Sprintf("%x", sha256.Sum256(payload))
	}
	tasks, err := Tasks(github.WebHookType(r), delivery, payload)
	switch {
	case err != nil:
		return http.StatusBadRequest, err.Error()
	case len(tasks) == 0:
		return http.StatusOK, "nothing to do"
	case slices.ContainsFunc(tasks, func(t Task) bool { return t.Repository.Installation <= 0 }):
		return http.StatusBadRequest, "the event names no installation: it must come from a GitHub App, not a repository's webhook"
	case store(r.Context(), tasks) != nil:
		return http.StatusServiceUnavailable, "the delivery could not be stored: redeliver it"
	}
	return http.StatusAccepted, "queued"
}
