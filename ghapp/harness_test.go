package ghapp_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitgm/gates"
	"gitgm/ghapp"
	"gitgm/ghapp/ghapptest"
	"gitgm/ghapp/internal/pace"
	"gitgm/gitops/gittest"
)

var lines = ghapptest.Lines

type memory struct{ state []byte }

func (m *memory) Load(context.Context) ([]byte, error) { return m.state, nil }

func (m *memory) Save(_ context.Context, state []byte) error {
	m.state = state
	return nil
}

// site is the App, the stand-in and one repository.
type site struct {
	*ghapptest.Repo
	t       testing.TB
	github  *ghapptest.GitHub
	app     *ghapp.App
	mirrors string
	memory  *memory
	paces   pace.Store
	// rest is what the last pass left for later.
	rest *ghapp.Rest
}

// newSite commits the files a and b to main, and any others given as a path and a content in turn.
func newSite(t testing.TB, files ...string) *site {
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	s := &site{t: t, github: ghapptest.New(t), mirrors: t.TempDir(), memory: &memory{}, paces: pace.InMemory()}
	s.github.Clock.Stop()
	s.connect(s.github.URL)
	s.Repo = s.github.AddRepo(7, "team/shop")
	s.Commit("Start")
	s.CommitOn("main", "", append([]string{"a", lines(0, ""), "b", lines(0, "")}, files...)...)
	return s
}

func (s *site) connect(address string) {
	var err error
	s.app, err = ghapp.New(ghapp.Options{
		GitHubURL: address, AppID: ghapptest.AppID, PrivateKey: ghapptest.PrivateKey(), MirrorDir: s.mirrors, Paces: s.paces, Clock: &s.github.Clock,
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) tasks(deliveries ...ghapptest.Delivery) []ghapp.Task {
	s.t.Helper()
	var all []ghapp.Task
	for _, d := range deliveries {
		tasks, err := ghapp.Tasks(d.Event, d.ID, d.Payload)
		if err != nil {
			s.t.Fatal(err)
		}
		all = append(all, tasks...)
	}
	return all
}

// try processes deliveries, and sits out every wait.
func (s *site) try(deliveries ...ghapptest.Delivery) error {
	s.t.Helper()
	err := s.pass(deliveries...)
	for err == nil && s.rest != nil {
		s.github.Clock.Pass(s.rest.Wait)
		err = s.pass()
	}
	return err
}

// pass processes deliveries once, together with what the last pass left.
func (s *site) pass(deliveries ...ghapptest.Delivery) (err error) {
	s.t.Helper()
	tasks := s.tasks(deliveries...)
	if s.rest != nil {
		tasks = slices.Insert(tasks, 0, s.rest.Task)
	}
	s.rest, err = s.app.Process(s.t.Context(), tasks, s.memory)
	return err
}

// deliver processes deliveries together, and returns the number of writes to GitHub.
func (s *site) deliver(deliveries ...ghapptest.Delivery) (writes int) {
	s.t.Helper()
	s.github.Calls()
	if err := s.try(deliveries...); err != nil {
		s.t.Fatal(err)
	}
	return len(slices.DeleteFunc(s.github.Calls(), func(route string) bool { return !isWrite(route) }))
}

func (s *site) check(number int, name string) ghapptest.Run {
	return s.Checks(s.Pull(number).Head)[name]
}

// want compares a pull request's checks that are not green, such as "overlap=neutral".
func (s *site) want(number int, notGreen string) {
	s.t.Helper()
	s.wantOn(s.Pull(number).Head, notGreen)
}

func (s *site) wantOn(head, notGreen string) {
	s.t.Helper()
	var got []string
	summaries := ""
	for _, name := range []string{"overlap", "duplicate", "plan", "completion"} {
		run := s.Checks(head)[name]
		summaries += run.Output.Summary
		if run.Conclusion != "success" || run.Status != "completed" {
			got = append(got, fmt.Sprint(name, "=", run.Conclusion))
		}
	}
	if strings.Join(got, " ") != notGreen {
		s.t.Fatalf("not green: %q, want %q\n%s", got, notGreen, summaries)
	}
}

// says wants each text in a check's summary, or with a leading "!" not there.
func (s *site) says(number int, name string, texts ...string) {
	s.t.Helper()
	summary := s.check(number, name).Output.Summary
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(summary, text) == absent {
			s.t.Errorf("%s of pull request %d: %q should be there: %v\n%s", name, number, text, !absent, summary)
		}
	}
}

// atWork opens a branch as its author would, to write to the ledger. That is as good as a sync.
func (s *site) atWork(branch string) *gates.Project {
	s.t.Helper()
	s.Git("switch", "-q", branch)
	project, err := gates.Open(s.t.Context(), gates.Options{Dir: s.Dir, Env: gittest.Env()})
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(project.Close)
	return project
}

func (s *site) waive(branch, rule, path, why string) {
	s.t.Helper()
	if _, err := s.atWork(branch).Allow(gates.AllowRequest{Rule: rule, Path: path, Why: why}); err != nil {
		s.t.Fatal(err)
	}
}

// function is Go source with enough in it for a copy to count.
func function(pkg, name string) string {
	return "package " + pkg + "\n\nfunc " + name + `(prices []int, rate int) (int, error) {
	total := 0
	for i, price := range prices {
		if price < 0 {
			return 0, fmt.Errorf("price %d is negative", i)
		}
		total += price + price*rate/100
	}
	if total > limit {
		return limit, errTooLarge
	}
	return total, nil
}
`
}
