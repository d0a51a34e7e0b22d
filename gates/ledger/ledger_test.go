package ledger_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/remotes"
)

// use opens a repository's ledger anew, as one command would.
func use(t testing.TB, repo gittest.Repo, step func(*ledger.Ledger) error) {
	t.Helper()
	opened, err := gitops.Open(t.Context(), gitops.OpenOptions{Dir: repo.Dir, Env: gittest.Env()})
	if err == nil {
		defer opened.Close()
		err = step(ledger.Open(opened))
	}
	if err != nil {
		t.Error(err)
	}
}

func write(lane *gitops.Lane, body ledger.Body) func(*ledger.Ledger) error {
	return func(l *ledger.Ledger) error { _, err := l.Append(lane, body); return err }
}

func syncOrigin(l *ledger.Ledger) error { _, err := l.Sync(remotes.Peer{Remote: "origin"}); return err }

func reasons(t testing.TB, repo gittest.Repo) (whys []string) {
	use(t, repo, func(l *ledger.Ledger) error {
		entries, err := ledger.All[ledger.Waiver](l)
		for _, entry := range entries {
			whys = append(whys, entry.Body.Why)
		}
		return err
	})
	return slices.Sorted(slices.Values(whys))
}

func TestWritersLoseNothingEvenWithoutTheirLock(t *testing.T) {
	repo := gittest.New(t)
	var writers sync.WaitGroup
	for writer := range 6 {
		writers.Go(func() {
			for i := range 5 {
				use(t, repo, write(nil, ledger.Waiver{Why: fmt.Sprint(writer, i)}))
				reasons(t, repo)
				if writer == 0 {
					_ = os.Remove(filepath.Join(repo.Dir, ".git", "gm", "state", "notes-gm.lock"))
				}
			}
		})
	}
	writers.Wait()
	if got := reasons(t, repo); len(got) != 30 {
		t.Errorf("%d of 30 events are left: %q", len(got), got)
	}
}

func TestReadsOfOneLane(t *testing.T) {
	repo := gittest.New(t)
	one := &gitops.Lane{Name: "one", ID: "c-1"}
	two := &gitops.Lane{Name: "two", ID: "c-2"}
	use(t, repo, func(l *ledger.Ledger) error {
		for i, lane := range []*gitops.Lane{one, one, two} {
			if _, err := l.Append(lane, ledger.Waiver{Why: fmt.Sprint(i)}, ledger.Seen{}); err != nil {
				return err
			}
		}
		if own, _ := ledger.Of[ledger.Waiver](l, one); len(own) != 2 || own[0].Body.Why != "0" {
			t.Errorf("the lane's events are %v", own)
		}
		latest, found, err := ledger.Latest[ledger.Waiver](l, one)
		if !found || latest.Body.Why != "1" {
			t.Errorf("its latest is %v", latest)
		}
		return err
	})
	// A note that a user removes, perhaps for what it gave away, leaves the index too.
	for _, note := range strings.Split(repo.Git("notes", "--ref=gm", "list"), "\n") {
		repo.Git("notes", "--ref=gm", "remove", strings.Fields(note)[1])
	}
	if got := reasons(t, repo); len(got) > 0 {
		t.Errorf("removed events are still read: %q", got)
	}
}

// Any interleaving of writes, claims and syncs among three clones ends in one
// state, with no event lost, and with each item held by the claim that was published first.
func TestThreeClonesConverge(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			world := newClones(t, seed)
			for step := range 24 {
				world.act(step)
			}
			world.check()
		})
	}
}

type clones struct {
	t       *testing.T
	random  *rand.Rand
	repos   []gittest.Repo
	written []string
	// unsent holds each clone's claims since its last sync, and winners the lane that first published each item's.
	unsent  [3][]string
	winners map[string]string
}

func newClones(t *testing.T, seed uint64) *clones {
	c := &clones{t: t, random: rand.New(rand.NewPCG(seed, 1)), winners: map[string]string{}}
	origin := gittest.New(t, "--bare")
	for range 3 {
		repo := gittest.New(t)
		repo.Git("remote", "add", "origin", origin.Dir)
		c.repos = append(c.repos, repo)
	}
	return c
}

func (c *clones) act(step int) {
	i := c.random.IntN(len(c.repos))
	switch lane := (&gitops.Lane{Name: fmt.Sprint("lane", i), ID: fmt.Sprint("clone", i)}); c.random.IntN(3) {
	case 0:
		c.written = append(c.written, fmt.Sprint(step))
		use(c.t, c.repos[i], write(lane, ledger.Waiver{Why: fmt.Sprint(step)}))
	case 1:
		item := fmt.Sprint("item", step/6)
		c.unsent[i] = append(c.unsent[i], item)
		use(c.t, c.repos[i], write(lane, ledger.Claim{Task: ledger.Task{Item: item}}))
	default:
		c.sync(i)
	}
}

func (c *clones) sync(i int) {
	use(c.t, c.repos[i], syncOrigin)
	for _, item := range c.unsent[i] {
		if c.winners[item] == "" {
			c.winners[item] = fmt.Sprint("lane", i)
		}
	}
}

func (c *clones) check() {
	for _, i := range append(c.random.Perm(3), 0, 1, 2) {
		c.sync(i)
	}
	for _, repo := range c.repos {
		if head, first := repo.Git("rev-parse", "refs/notes/gm"), c.repos[0].Git("rev-parse", "refs/notes/gm"); head != first {
			c.t.Errorf("the clones are at %s and %s", head, first)
		}
		if got := reasons(c.t, repo); !slices.Equal(got, slices.Sorted(slices.Values(c.written))) {
			c.t.Errorf("wrote %q, and read %q", c.written, got)
		}
		use(c.t, repo, func(l *ledger.Ledger) error {
			claims, err := l.Claims()
			holders := map[string]string{}
			for _, claim := range claims {
				holders[claim.Item] = claim.Lane
			}
			if !maps.Equal(holders, c.winners) {
				c.t.Errorf("the holders are %v, and first to publish were %v", holders, c.winners)
			}
			return err
		})
	}
}
