package ghapp_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitgm/ghapp"
	"gitgm/ghapp/ghapptest"
)

func TestRepeatedAndLateDeliveriesDoNoHarm(t *testing.T) {
	s := newSite(t)
	opened := s.Propose("one", "a", "1\n")
	superseded := s.Pull(1).Head
	pushed := s.Push(1, s.CommitOn("one", "", "a", "2\n"))
	s.deliver(opened)
	s.want(1, "")
	if writes := s.deliver(pushed) + s.deliver(opened) + len(s.Runs(superseded)); writes != 0 {
		t.Errorf("%d writes", writes)
	}

	// A re-run gets new runs, once however often it is delivered, and lost memory repeats nothing.
	rerun := s.Suite("rerequested", s.Pull(1).Head)
	if first, second := s.deliver(rerun), s.deliver(rerun); first != 4 || second != 0 {
		t.Errorf("%d and %d writes", first, second)
	}
	s.deliver(s.Propose("two", "b", "2\n"))
	s.memory.state = []byte("damaged")
	if writes := s.deliver(s.Push(2, "")); writes != 0 {
		t.Errorf("%d writes", writes)
	}

	closed := s.Close(1)
	s.deliver(closed, opened, s.Propose("three", "a", "3\n"))
	s.want(3, "")
}

func TestARefreshReadsEveryPageAndFindsWhatWasMissed(t *testing.T) {
	s := newSite(t)
	s.Git("branch", "elsewhere", "main")
	head := s.CommitOn("bulk", "main", "c", "bulk\n")
	for range 100 {
		s.Open(ghapptest.Pull{Branch: "bulk", Base: "elsewhere", Head: head})
	}
	s.Propose("one", "a", "1\n")
	s.deliver(s.Propose("two", "a", "2\n"))
	s.want(102, "overlap=neutral")

	s.Close(101)
	for number := range 100 {
		s.Close(number + 1)
	}
	s.deliver(s.Installed())
	s.want(102, "")
}

func TestAWriteWhoseAnswerIsLostIsNotRepeated(t *testing.T) {
	s := newSite(t)
	calls := 0
	s.github.Fail(func(string) *ghapptest.Fault {
		calls++
		if calls%3 == 1 {
			return &ghapptest.Fault{Status: 502, Late: true}
		}
		return nil
	})
	s.deliver(s.Propose("one", "a", "1\n"))
	s.want(1, "")
	if runs := s.Runs(s.Pull(1).Head); len(runs) != 4 {
		t.Errorf("%d runs", len(runs))
	}
}

func TestAVerdictThatChangesBackAfterAFailureIsWritten(t *testing.T) {
	s := newSite(t)
	s.deliver(s.Propose("one", "b", "1\n"), s.Propose("two", "a", "2\n"))
	calm := s.Pull(1).Head
	writes := 0
	s.github.Fail(func(route string) *ghapptest.Fault {
		if strings.HasPrefix(route, "POST") {
			writes++
			if writes == 5 {
				return &ghapptest.Fault{Status: 400, Late: true}
			}
		}
		return nil
	})
	clash := s.Push(1, s.CommitOn("one", "", "a", "1\n"))
	if s.try(clash) == nil {
		t.Fatal("no failure")
	}
	s.want(2, "overlap=neutral")
	s.deliver(clash, s.Push(1, calm))
	s.want(2, "")
}

func TestExpiredTokensAndDamagedMirrorsAreReplaced(t *testing.T) {
	s := newSite(t)
	s.deliver(s.Propose("one", "a", "1\n"))
	s.github.ExpireTokens()
	s.deliver(s.Moved("main", s.Git("rev-parse", "main"))) // git is the first to be refused
	s.github.ExpireTokens()
	head := s.Pull(1).Head
	if err := os.Remove(filepath.Join(s.mirrors, fmt.Sprintf("7/%d.git/objects/%s/%s", s.ID, head[:2], head[2:]))); err != nil {
		t.Fatal(err)
	}
	s.deliver(s.Propose("two", "a", "2\n"))
	s.want(2, "overlap=neutral")
	s.says(2, "overlap", "overlap/conflict", "!incomplete")
}

func TestAHeadThatCannotBeFetchedHoldsUpNoOther(t *testing.T) {
	s := newSite(t)
	deliveries := []ghapptest.Delivery{s.Propose("one", "a", "1\n"), s.Propose("two", "b", "2\n")}
	head := s.Pull(2).Head
	s.Git("switch", "-q", "main")
	s.Git("branch", "-D", "two")
	s.Git("update-ref", "-d", "refs/pull/2/head")
	object := filepath.Join(s.Dir, ".git", "objects", head[:2], head[2:])
	if err := os.Rename(object, object+".away"); err != nil {
		t.Fatal(err)
	}
	for s.try(deliveries...) != nil {
		s.want(1, "")
	}
	s.says(2, "plan", "does not serve")

	// Once it is there, its ref need not be.
	if err := os.Rename(object+".away", object); err != nil {
		t.Fatal(err)
	}
	s.deliver(s.Rerun(s.check(2, "plan")))
	s.want(2, "")
}

func TestARejectedCheckIsWrittenWithoutItsDetails(t *testing.T) {
	s := newSite(t, ".gm.yml", strict)
	s.deliver(s.Propose("one", "a", "1\n"))
	rejected := false
	s.github.Fail(func(route string) *ghapptest.Fault {
		if strings.HasSuffix(route, "{repo}/check-runs") && !rejected {
			rejected = true
			return &ghapptest.Fault{Status: 422}
		}
		return nil
	})
	s.deliver(s.Propose("two", "a", "2\n"))
	s.want(2, "overlap=failure")
	s.says(2, "overlap", "did not accept the details")
}

// GitHub answers 422 for a commit that has not reached all of its servers yet.
func TestARefreshWritesTheChecksThatGitHubRefused(t *testing.T) {
	for _, method := range []string{"GET", "POST"} {
		t.Run(method, func(t *testing.T) {
			s := newSite(t)
			s.github.Fail(func(route string) *ghapptest.Fault {
				if strings.HasPrefix(route, method) && strings.HasSuffix(route, "/check-runs") {
					return &ghapptest.Fault{Status: 422, Message: "No commit found for SHA"}
				}
				return nil
			})
			s.deliver(s.Propose("stub", "pay/pay.go", stub))
			s.github.Fail(nil)
			s.deliver(s.Installed())
			s.want(1, "completion=failure")
		})
	}
}

func TestInstallationsAreApartAndNoTokenReachesTheDisk(t *testing.T) {
	s := newSite(t)
	s.deliver(s.Propose("one", "a", "1\n"))
	other := *s
	other.Repo = s.github.AddRepo(8, "rival/shop")
	other.memory = &memory{}
	other.Git("pull", "-q", s.Dir, "main")
	other.deliver(other.Propose("one", "a", "2\n"))
	other.says(1, "overlap", "No overlap")

	err := filepath.WalkDir(s.mirrors, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		// The second is how the user's name begins in base64.
		content = append(content, s.memory.state...)
		if bytes.Contains(content, []byte(ghapptest.TokenPrefix)) || bytes.Contains(content, []byte("eC1hY2Nlc3M")) {
			t.Errorf("a token is in %s", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}

	// Even when the event of the uninstall is lost.
	late := s.Push(1, "")
	s.Uninstall()
	s.deliver(late)
	if got := s.app.Mirrors(); !slices.Equal(got, []ghapp.Repository{{Installation: 8, ID: other.ID}}) || s.memory.state != nil {
		t.Errorf("mirrors: %v; state of %d bytes", got, len(s.memory.state))
	}
}
