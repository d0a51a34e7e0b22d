package landed

import (
	"flag"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"gitgm/gitops"
)

var squashedRepo = flag.String("squashed-repo", "", "a mirror, with refs/pull, of a project that squashes its pull requests")

// BenchmarkRealSquashes looks for the latest squashed pull requests in a real base: as they were merged, as they were
// one commit earlier, and in the base as it was just before the squash, where they must not be found.
func BenchmarkRealSquashes(b *testing.B) {
	const pulls = 100
	if *squashedRepo == "" {
		b.Skip("needs -squashed-repo")
	}
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	r, err := gitops.Open(b.Context(), gitops.OpenOptions{Dir: *squashedRepo})
	must(err)
	defer r.Close()
	tip, err := r.ResolveCommit("HEAD")
	must(err)
	mainline, err := r.RevList(gitops.RevListRequest{Heads: []gitops.OID{tip}, FirstParent: true, NoMerges: true})
	must(err)
	counts := map[string]int{}
	look := func(kind string, commits []gitops.Commit, base, before gitops.OID, named bool) {
		work := Work{Key: kind}
		work.Fingerprint, err = NewFingerprint(r, FingerprintRequest{Commits: commits, Head: commits[0].ID, Base: before})
		must(err)
		if len(work.Parts) == 0 {
			return
		}
		if !named {
			work.Subjects = nil
			work.Stamps = nil
		}
		s := &search{marker: newMarker(r), tip: base, found: map[string]Landing{}}
		must(s.begin([]Work{work}))
		counts[kind]++
		landing := s.found[kind]
		if landing.Landed() {
			counts[kind+"-landed"]++
		}
		if landing.Arrival == Reviewed {
			counts[kind+"-changed"]++
		}
		if landing.Landed() == (base == before) && testing.Verbose() {
			fmt.Println(kind, commits[0].ID.Short(), base.Short(), landing.Arrival, landing.Commit.Short())
		}
	}
	number := regexp.MustCompile(`\(#(\d+)\)$`)
	for _, squash := range mainline {
		match := number.FindStringSubmatch(strings.TrimSpace(squash.Subject))
		if match == nil || counts["merged"] == pulls {
			continue
		}
		head, err := r.ResolveCommit("refs/pull/" + match[1] + "/head")
		if err != nil {
			continue
		}
		before := squash.Parents[0]
		commits, err := r.Commits([]gitops.OID{head}, []gitops.OID{before})
		must(err)
		if len(commits) == 0 {
			continue
		}
		look("merged", commits, squash.ID, before, true)
		look("before", commits, before, before, true)
		if len(commits) > 1 && len(commits[0].Parents) == 1 {
			look("earlier", commits[1:], squash.ID, before, true)
			look("earlier-unnamed", commits[1:], squash.ID, before, false)
		}
	}
	for kind, count := range counts {
		b.ReportMetric(float64(count), kind)
	}
}
