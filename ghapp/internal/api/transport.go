package api

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

const (
	requestTimeout = 30 * time.Second
	maxAnswer      = 64 << 20
	tries          = 4
	firstDelay     = 50 * time.Millisecond
	// defaultPause is what GitHub asks for when a rate limit names no time.
	defaultPause = time.Minute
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

// pause is the time, in Unix milliseconds, before which an installation sends nothing.
type pause struct{ until atomic.Int64 }

// patient keeps to rate limits, and repeats the failed requests that are safe to repeat.
type patient struct {
	next  http.RoundTripper
	pause *pause
}

func (p patient) RoundTrip(request *http.Request) (*http.Response, error) {
	repeatable := request.Method == http.MethodGet || strings.HasSuffix(request.URL.Path, "/access_tokens")
	for try := 1; ; try++ {
		if until := time.UnixMilli(p.pause.until.Load()); time.Now().Before(until) {
			return nil, &LimitError{until}
		}
		response, body, err := p.send(request)
		if err == nil {
			if until, limited := limitOf(response, body); limited {
				p.pause.until.Store(until.UnixMilli())
				return nil, &LimitError{until}
			}
		}
		answered := err == nil && response.StatusCode < 500
		if answered || !repeatable || try == tries {
			return response, err
		}
		if !backOff(request.Context(), try) {
			return response, err
		}
	}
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

// backOff waits before another try, and reports whether there is still any point in one.
func backOff(ctx context.Context, try int) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(firstDelay << (try - 1)):
		return true
	}
}

// limitOf reports whether an answer asks us to wait, and until when.
func limitOf(response *http.Response, body []byte) (time.Time, bool) {
	status := response.StatusCode
	header := response.Header
	now := time.Now()
	if status < 400 {
		return time.Time{}, false
	}
	soonest := func(until time.Time) (time.Time, bool) { return now.Add(max(until.Sub(now), time.Second)), true }
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return soonest(now.Add(time.Duration(seconds) * time.Second))
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return soonest(date)
	}
	if status != http.StatusForbidden && status != http.StatusTooManyRequests {
		return time.Time{}, false
	}
	if reset, err := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64); err == nil && header.Get("X-RateLimit-Remaining") == "0" {
		return soonest(time.Unix(reset+1, 0))
	}
	return now.Add(defaultPause), status == http.StatusTooManyRequests || bytes.Contains(bytes.ToLower(body), []byte("rate limit"))
}
