package merge

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

var plainRounds = flag.Int("plain-rounds", 1, "how many sets of random files to merge by their diffs and by git")

// randomLines has many lines that repeat, so that a diff has choices to make.
func randomLines(random *rand.Rand, count int) (lines []string) {
	for range count {
		if random.IntN(3) == 0 {
			lines = append(lines, []string{"", "}", "\treturn"}[random.IntN(3)])
		} else {
			lines = append(lines, fmt.Sprint("line ", random.IntN(400)))
		}
	}
	return lines
}

// randomVersions returns a base and two sides, which now and then make the same edit.
func randomVersions(random *rand.Rand) (versions [3]string) {
	base := randomLines(random, random.IntN(24))
	end := []string{"\n", "\n", "\n", "\r\n"}[random.IntN(4)]
	shared := random.Uint64()
	for i := range versions {
		lines := slices.Clone(base)
		for n := range min(i, 1) * (1 + random.IntN(3)) {
			source := random
			if n == 0 && shared%4 == 0 {
				source = rand.New(rand.NewPCG(shared, 0))
			}
			from := source.IntN(len(lines) + 1)
			lines = slices.Replace(lines, from, min(len(lines), from+source.IntN(4)), randomLines(source, source.IntN(1+source.IntN(12)))...)
		}
		versions[i] = strings.Join(lines, end)
		if random.IntN(12) > 0 {
			versions[i] += end
		}
	}
	return versions
}

// laneAt is a lane of one commit, with only what a trial reads.
func laneAt(t *testing.T, r *gitops.Repo, base, head gitops.OID) *gitops.Lane {
	changes, err := r.Diff(base, head)
	if err != nil {
		t.Fatal(err)
	}
	history := gitops.History{Fork: base, Changes: changes, Commits: []gitops.Commit{{ID: head, Parents: []gitops.OID{base}}}}
	return &gitops.Lane{Head: head, Fork: base, History: history, Changes: changes}
}

// recording keeps the Remainder of each conflict that it is offered.
func recording(into map[string]*Remainder) NamedResolvers {
	return NamedResolvers{List: []Resolver{func(sides Sides, conflict Conflict) (_ []gitops.File, err error) {
		into[conflict.Path], err = sides.Remainder(conflict, 1<<20)
		return nil, err
	}}}
}

// byGit gives the tree and the verdict of git's own merge.
func byGit(t *testing.T, r *gitops.Repo, trial Trial) (gitops.OID, []Conflict) {
	requests := []Request{{Ours: trial.Lane.Head, Theirs: trial.Other.Head}}
	results, errs := Batch(r, requests)
	conflicts, err := trial.ownConflicts(r, requests[0], sidesOf(r, requests, results)[0], results[0])
	if err != nil || errs[0] != nil {
		t.Fatal(err, errs)
	}
	return results[0].Tree, conflicts
}

func TestDiffsSettleATrialAsGitDoes(t *testing.T) {
	const filesInRound = 150
	verdicts := map[int]int{}
	for round := range *plainRounds {
		random := rand.New(rand.NewPCG(uint64(round), 0))
		versions := map[string][3]string{}
		for i := range filesInRound {
			versions[fmt.Sprint(i)] = randomVersions(random)
		}
		dir := gittest.New(t)
		var commits []gitops.OID
		for side := range 3 {
			if side > 0 {
				dir.Git("switch", "-q", "--detach", string(commits[0]))
			}
			for path, texts := range versions {
				dir.Write(path, texts[side])
			}
			dir.Commit(fmt.Sprint("Side ", side))
			commits = append(commits, gitops.OID(dir.Git("rev-parse", "HEAD")))
		}
		r := dir.Open()
		ours := laneAt(t, r, commits[0], commits[1])
		theirs := laneAt(t, r, commits[0], commits[2])
		wantLeft := map[string]*Remainder{}
		gotLeft := map[string]*Remainder{}
		paths := gitops.OverlappingPaths(ours.Changes, theirs.Changes)
		tree, all := byGit(t, r, Trial{Lane: ours, Other: theirs, Paths: paths, Resolvers: recording(wantLeft)})
		var trials []Trial
		for _, path := range paths {
			trials = append(trials, Trial{Lane: ours, Other: theirs, Paths: []string{path}, Resolvers: recording(gotLeft)})
		}
		files := plainFiles(r, trials)
		for i, verdict := range plainVerdicts(r, trials) {
			if verdict == nil {
				continue
			}
			path := paths[i]
			got := verdict.Conflicts
			verdicts[len(got)]++
			for n := range got {
				got[n].HasAllOurs = false
				got[n].HasAllTheirs = false
			}
			want := slices.DeleteFunc(slices.Clone(all), func(c Conflict) bool { return c.Path != path })
			if len(got)+len(want) > 0 && !reflect.DeepEqual(got, want) {
				t.Errorf("%q:\ngot  %+v\nwant %+v", versions[path], got, want)
			}
			if len(got) == 0 {
				ways, _ := trials[i].settleEachWay(r, files[i][0], nil)
				if merged, _ := r.FilesAt(tree).Blob(path); ways[0] != merged {
					t.Errorf("%q: git merges it to another text", versions[path])
				}
			}
			if !reflect.DeepEqual(gotLeft[path], wantLeft[path]) {
				t.Errorf("%q:\ngot  %#v\nwant %#v", versions[path], gotLeft[path], wantLeft[path])
			}
		}
	}
	if min(verdicts[0], verdicts[1]) < *plainRounds*filesInRound/4 {
		t.Errorf("too few were settled: %d clean, %d in conflict", verdicts[0], verdicts[1])
	}
}
