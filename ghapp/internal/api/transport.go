package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"gitgm/ghapp/internal/pace"
)

const (
	requestTimeout = 30 * time.Second
	maxAnswer      = 64 << 20
	tries          = 4
	firstDelay     = 50 * time.Millisecond
)

// signed adds the repository's token, and replaces one that GitHub no longer takes.
type signed struct{ repo *Repo }

func (s signed) RoundTrip(request *http.Request) (*http.Response, error) {
	// A redirect must not take the token elsewhere.
	if api := s.repo.host.apiURL; request.URL.Host != api.Host || request.URL.Scheme != api.Scheme {
		return s.repo.transport.RoundTrip(request)
	}
	for renewed := false; ; renewed = true {
		token, err := s.repo.Token(request.Context())
		if err != nil {
			return nil, err
		}
		attempt := request.Clone(request.Context())
		attempt.Header.Set("Authorization", "Bearer "+token)
		response, err := s.repo.transport.RoundTrip(attempt)
		if err != nil || response.StatusCode != http.StatusUnauthorized || renewed {
			return response, err
		}
		response.Body.Close()
		s.repo.DropToken()
	}
}

// patient keeps to rate limits, and repeats the failed requests that are safe to repeat.
type patient struct {
	next  http.RoundTripper
	pacer pace.Pacer
}

func (p patient) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx := request.Context()
	repeatable := request.Method == http.MethodGet || strings.HasSuffix(request.URL.Path, "/access_tokens")
	for try := 1; ; try++ {
		if err := p.pacer.Paused(ctx); err != nil {
			return nil, err
		}
		response, err := p.sendAndHeed(request)
		_, held := errors.AsType[*pace.Hold](err)
		answered := held || err == nil && response.StatusCode < 500
		if answered || !repeatable || try == tries {
			return response, err
		}
		if err := p.pacer.Clock.SleepUntil(ctx, p.pacer.Clock.Now().Add(firstDelay<<(try-1))); err != nil {
			return nil, err
		}
	}
}

// sendAndHeed turns the answer of a rate limit into a pace.Hold.
func (p patient) sendAndHeed(request *http.Request) (*http.Response, error) {
	response, body, err := p.send(request)
	if err != nil {
		return nil, err
	}
	limited, err := heed(request.Context(), p.pacer, response, body)
	if err != nil {
		return nil, err
	}
	if limited {
		// On a slow machine the pause may be over already.
		return nil, cmp.Or[error](p.pacer.Paused(request.Context()), &pace.Hold{Until: p.pacer.Clock.Now()})
	}
	return response, nil
}

// send makes one request and reads all of the answer, so that one cut short counts as a failure.
func (p patient) send(request *http.Request) (response *http.Response, body []byte, err error) {
	ctx, cancel := context.WithTimeout(request.Context(), requestTimeout)
	defer cancel()
	attempt := request.Clone(ctx)
	if request.GetBody != nil {
		if attempt.Body, err = request.GetBody(); err != nil {
			return nil, nil, err
		}
	}
	if response, err = p.next.RoundTrip(attempt); err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswer)); err != nil {
		return nil, nil, err
	}
	whole := *response
	whole.Body = io.NopCloser(bytes.NewReader(body))
	return &whole, body, nil
}
