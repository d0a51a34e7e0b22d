package merge_test

import (
	"slices"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/merge"
)

var (
	keepA    = merge.NamedResolvers{Name: "keep a", List: []merge.Resolver{keepOurs("a")}}
	keepBoth = merge.NamedResolvers{Name: "keep both", List: []merge.Resolver{concatenate}}
)

// Each trial is of the same lanes, so the cache must tell them apart by their resolvers.
func TestTryMarksResolvableConflicts(t *testing.T) {
	f := history{ours: write("a", ourLine), theirs: write("a", theirLine, "new", "theirs")}.make(t)
	f.dir.Write("new", "uncommitted")
	lanes, err := lane.Find(f.repo, lane.Options{Base: string(f.ours) + "^"})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		resolvers merge.NamedResolvers
		want      []string
	}{{}, {keepA, []string{"a"}}, {keepBoth, []string{"a", "new"}}, {keepA, []string{"a"}}} {
		trial := merge.Trial{Lane: lanes.Current, Other: lanes.Find("theirs"), Paths: []string{"a", "new"}, Resolvers: c.resolvers}
		result := merge.Try(f.repo, trial)[0]
		if result.Err != nil || len(result.Conflicts) != 2 {
			t.Fatalf("%q: got %+v", c.resolvers.Name, result)
		}
		var resolvable []string
		for _, conflict := range result.Conflicts {
			if len(conflict.Regions) != 1 || conflict.Regions[0].Ours != 1 {
				t.Errorf("%q: %s is at %+v", c.resolvers.Name, conflict.Path, conflict.Regions)
			}
			if conflict.Resolvable {
				resolvable = append(resolvable, conflict.Path)
			}
		}
		if !slices.Equal(resolvable, c.want) {
			t.Errorf("%q: %v are resolvable, want %v", c.resolvers.Name, resolvable, c.want)
		}
	}
}

func TestAChainGoesOnFromWhatItsResolversMade(t *testing.T) {
	f := bothEdit.make(t)
	f.dir.Git("switch", "-q", "--detach", "theirs")
	f.dir.Write("a", text(map[int]string{1: "theirs", 10: "later"}))
	f.dir.Commit("later")
	later := gitops.OID(f.dir.Git("rev-parse", "HEAD"))
	for _, c := range []struct {
		resolvers merge.NamedResolvers
		merges    bool
	}{{}, {keepA, true}, {}} {
		steps := []merge.Step{{Head: f.theirs, Resolvers: c.resolvers}, {Head: later, Meets: []int{0}}}
		outcomes, err := merge.Chains(f.repo, f.ours, [][]merge.Step{steps})
		if err != nil {
			t.Fatal(err)
		}
		for i, outcome := range outcomes[0] {
			if outcome.Merged != c.merges || outcome.Failure != "" {
				t.Errorf("%q, step %d: got %+v", c.resolvers.Name, i, outcome)
			}
		}
	}
}
