package ghapp_test

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"gitgm/ghapp"
	"gitgm/ghapp/ghapptest"
	"gitgm/ghapp/internal/pace"
)

// proposeMany opens pull requests that have nothing to do with each other.
func (s *site) proposeMany(count int) (deliveries []ghapptest.Delivery) {
	var commits [][]string
	for i := range count {
		commits = append(commits, []string{fmt.Sprint("note", i), "text\n"})
	}
	for i, head := range s.CommitEach(commits) {
		deliveries = append(deliveries, s.Open(ghapptest.Pull{Branch: fmt.Sprint("note", i), Head: head}))
	}
	return deliveries
}

// written lists the runs that the pull requests' heads got after an earlier one, such as "2 overlap=failure", in the order of writing.
func (s *site) written(after int64, numbers ...int) (list []string) {
	byID := map[int64]string{}
	for _, number := range numbers {
		for _, run := range s.Runs(s.Pull(number).Head) {
			byID[run.ID] = fmt.Sprint(number, " ", strings.TrimPrefix(run.Name, "git gm / "), "=", run.Conclusion)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		if id > after {
			list = append(list, byID[id])
		}
	}
	return list
}

func isWrite(route string) bool {
	return !strings.HasPrefix(route, "GET") && strings.Contains(route, "check-runs")
}

func TestTheGravestVerdictsGoFirst(t *testing.T) {
	s := newSite(t, ".gm.yml", "rules: {overlap/conflict: error}\n")
	s.deliver(s.Propose("one", "c", "1\n"), s.Propose("two", "a", lines(3, "2")))
	last := max(s.check(1, "completion").ID, s.check(2, "completion").ID)
	s.deliver(s.Propose("clean", "d", "3\n"), s.Propose("shared", "b", lines(9, "4")), s.Propose("stub", "pay/pay.go", stub),
		s.Push(1, s.CommitOn("one", "", "a", lines(3, "1"), "b", lines(1, "1"))))
	want := []string{"2 overlap=failure", "5 completion=failure", "4 overlap=neutral"}
	if got := s.written(last, 1, 2, 3, 4, 5); len(got) != 17 || !slices.Equal(got[:3], want) {
		t.Errorf("written: %q", got)
	}
}

func TestAGraverVerdictInAnotherRepositoryGoesFirst(t *testing.T) {
	s := newSite(t)
	other := *s
	other.Repo = s.github.AddRepo(s.Installation, "team/blog")
	other.memory = &memory{}
	other.Git("pull", "-q", s.Dir, "main")
	other.CommitOn("main", "", ".gm.yml", "not: valid\n")
	// Twelve failures are more than one pass writes.
	deliveries := other.proposeMany(3)
	opened := s.Propose("one", "a", "1\n")
	if err := other.pass(deliveries...); err != nil || other.rest == nil {
		t.Fatalf("rest %v, error %v", other.rest, err)
	}
	if err := s.pass(opened); err != nil || s.rest == nil || len(s.written(0, 1)) > 0 {
		t.Fatalf("rest %v, error %v, written %q", s.rest, err, s.written(0, 1))
	}
	other.deliver()
	s.deliver()
	s.want(1, "")
}

func TestASpentAllowanceLosesNothingAndHoldsBackNoFailure(t *testing.T) {
	s := newSite(t, ".gm.yml", strict)
	s.deliver(s.Propose("one", "b", "1\n"), s.Propose("two", "a", "2\n"))
	elsewhere := pace.Pacer{Store: s.paces, Clock: &s.github.Clock, Installation: s.Installation, Repository: s.ID + 1}
	for err := error(nil); err == nil; {
		err = elsewhere.Write(t.Context(), pace.Awaited, func(context.Context) pace.Result { return pace.Taken })
	}

	// A head that is superseded while it waits is never written.
	superseded := s.CommitOn("one", "", "b", "again\n")
	for _, head := range []string{superseded, s.CommitOn("one", "", "a", "1\n")} {
		if err := s.pass(s.Push(1, head)); err != nil {
			t.Fatal(err)
		}
	}
	s.want(2, "overlap=failure")
	if got := s.written(0, 1); len(got) > 0 || s.rest == nil || s.rest.Wait < 30*time.Minute {
		t.Errorf("written from the reserve: %q; the rest is %+v", got, s.rest)
	}
	s.deliver()
	s.want(1, "")
	if runs := s.Runs(superseded); len(runs) > 0 {
		t.Errorf("%d runs on a superseded head", len(runs))
	}
}

func TestRateLimitsAreKept(t *testing.T) {
	reset := time.Now().Add(time.Hour)
	spent := map[string]string{"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": fmt.Sprint(reset.Unix())}
	for name, fault := range map[string]ghapptest.Fault{
		"secondary": {Status: 403, Header: map[string]string{"Retry-After": "3600"}},
		"date":      {Status: 503, Header: map[string]string{"Retry-After": reset.UTC().Format(http.TimeFormat)}},
		"primary":   {Status: 429, Header: spent},
		"last":      {Status: 500, Header: spent},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.github.Fail(func(string) *ghapptest.Fault { return &fault })
			for range 2 {
				if wait, limited := ghapp.RateLimited(s.try(s.Installed())); !limited || s.github.Clock.Now().Add(wait).Before(reset.Add(-time.Second)) {
					t.Errorf("limited: %v, for %v", limited, wait)
				}
			}
			if calls := s.github.Calls(); len(calls) != 1 {
				t.Errorf("requests: %v", calls)
			}
		})
	}
}

func TestWaitsGrowUntilAWriteIsTaken(t *testing.T) {
	s := newSite(t)
	var times []time.Time
	s.github.Fail(func(route string) *ghapptest.Fault {
		if !isWrite(route) {
			return nil
		}
		times = append(times, s.github.Clock.Now())
		if len(times) == 4 || len(times) > 5 {
			return nil
		}
		return &ghapptest.Fault{Status: 403, Message: "You have exceeded a secondary rate limit."}
	})
	s.deliver(s.Propose("one", "a", "1\n"))
	s.want(1, "")
	var waits []int
	for i := range 5 {
		waits = append(waits, int(times[i+1].Sub(times[i]).Minutes()))
	}
	if !slices.Equal(waits, []int{1, 2, 4, 0, 1}) {
		t.Errorf("minutes between the writes: %v", waits)
	}
}

func TestAnOutageOfWritesFailsThePassAndSparesTheAllowance(t *testing.T) {
	s := newSite(t)
	s.github.Fail(func(route string) *ghapptest.Fault {
		if isWrite(route) {
			return &ghapptest.Fault{Status: 502}
		}
		return nil
	})
	deliveries := s.proposeMany(3)
	err := s.try(deliveries...)
	if writes := len(slices.DeleteFunc(s.github.Calls(), func(route string) bool { return !isWrite(route) })); err == nil || writes != 4 {
		t.Errorf("%d writes, error %v", writes, err)
	}
	s.github.Fail(nil)
	if writes := s.deliver(deliveries...); writes != 12 {
		t.Errorf("%d writes after the outage", writes)
	}
}

// BenchmarkThirty opens thirty pull requests at once, of which every tenth fails. Its seconds are those of the stand-in's clock.
func BenchmarkThirty(b *testing.B) {
	for b.Loop() {
		s := newSite(b)
		var deliveries []ghapptest.Delivery
		var numbers []int
		for number := 1; number <= 30; number++ {
			numbers = append(numbers, number)
			files := []string{fmt.Sprint("note", number), "text\n"}
			if number%10 == 1 {
				files = []string{fmt.Sprintf("pay%d/pay.go", number), strings.ReplaceAll(stub, "Refund", fmt.Sprint("Refund", number))}
			}
			deliveries = append(deliveries, s.Propose(fmt.Sprint("work", number), files...))
		}
		var times []time.Time
		s.github.Fail(func(route string) *ghapptest.Fault {
			if isWrite(route) {
				times = append(times, s.github.Clock.Now())
			}
			return nil
		})
		b.ReportMetric(float64(s.deliver(deliveries...)), "writes")
		b.ReportMetric(times[len(times)-1].Sub(times[0]).Seconds(), "s-first-to-last")
		lastFailure := 0
		for i, run := range s.written(0, numbers...) {
			if strings.HasSuffix(run, "failure") {
				lastFailure = i + 1
			}
		}
		b.ReportMetric(float64(lastFailure), "place-of-last-failure")
	}
}
