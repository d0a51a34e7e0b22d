package api

import (
	"cmp"
	"context"
	"net/http"
	"regexp"
	"strconv"
	"time"

	"gitgm/ghapp/internal/pace"
)

// defaultPause is what GitHub asks for when a rate limit names no time.
const defaultPause = time.Minute

// limitWords tell a rate limit from the other refusals that have its status.
var limitWords = regexp.MustCompile(`(?i)rate limit|abuse detection|submitted too quickly`)

// Pacer returns the repository's share in its installation's allowance.
func (r *Repo) Pacer() pace.Pacer { return r.pacer }

// write sends a request that creates content, when its turn comes.
func (r *Repo) write(ctx context.Context, rank pace.Rank, send func(context.Context) error) error {
	var failure error
	err := r.pacer.Write(ctx, rank, func(ctx context.Context) pace.Result {
		failure = send(ctx)
		switch {
		case failure == nil:
			return pace.Taken
		case MayHaveLanded(failure):
			return pace.Unknown
		}
		return pace.Refused
	})
	return cmp.Or(failure, err)
}

// heed pauses the installation if an answer asks for that, and reports whether the request was refused for a limit.
func heed(ctx context.Context, pacer pace.Pacer, response *http.Response, body []byte) (limited bool, err error) {
	status := response.StatusCode
	isLimitStatus := status == http.StatusForbidden || status == http.StatusTooManyRequests
	reset, err := strconv.ParseInt(response.Header.Get("X-RateLimit-Reset"), 10, 64)
	isSpent := err == nil && response.Header.Get("X-RateLimit-Remaining") == "0"
	// With this header go-github would hold requests back itself, unknown to the other workers.
	response.Header.Del("X-RateLimit-Reset")
	if isSpent {
		if err := pacer.PauseUntil(ctx, time.Unix(reset+1, 0)); err != nil {
			return false, err
		}
	}
	asked, isAsked := retryAfter(response.Header, pacer.Clock.Now())
	isClientError := status >= 400 && status < 500
	switch {
	case status >= 400 && isAsked:
		return true, pacer.BackOff(ctx, asked)
	case isLimitStatus && isSpent:
		return true, nil
	case status == http.StatusTooManyRequests, isClientError && limitWords.Match(body):
		return true, pacer.BackOff(ctx, defaultPause)
	}
	return false, nil
}

func retryAfter(header http.Header, now time.Time) (wait time.Duration, given bool) {
	if seconds, err := strconv.Atoi(header.Get("Retry-After")); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	date, err := http.ParseTime(header.Get("Retry-After"))
	return date.Sub(now), err == nil
}
