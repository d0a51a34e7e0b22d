package gitops_test

import (
	"fmt"
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

// TestLandings does some work on a branch, then something on the base, and asks what became of the work.
func TestLandings(t *testing.T) {
	const (
		five   = "seq -f 'new %g' 5 >>f; save 'Add the feature'"
		squash = "git merge -q --squash work;"
	)
	cases := []struct {
		name, work, base string
		want             gitops.Arrival
	}{
		{"another edit of the same line", "sed -i 3s/.*/mine/ f; save 'Fix the limit'", "sed -i 3s/.*/theirs/ f; git commit -qam 'Fix the limit' --date @2000000000", gitops.Absent},
		{"another's squash with a stock subject", "echo mine >>f; save 'Update f'", "echo theirs >>f; save 'Update f (#2)'", gitops.Absent},
		{"another rewrite of the same block", "sed -i '2,9d;1a mine' f; save Mine", "sed -i '2,9d;1a theirs' f; save Theirs", gitops.Absent},
		{"its one line, changed by a squash that names it", "echo mine >>f; save 'Fix the limit'", "echo better >>f; save 'Fix the limit (#2)'", gitops.Reviewed},
		{"a squash that drops a line", five, squash + "sed -i '/new 2/d' f; save Squash", gitops.Reviewed},
		{"a squash that reindents it", five, squash + "sed -i 's/^new/  new/' f; save Squash", gitops.Whole},
		{"a squash that rewrites most", five, squash + "sed -i 's/new [1-3]/other &/' f; save Squash", gitops.Partial},
		{"a squash without one file", "echo doc >doc;" + five, squash + "git rm -qf doc; save Squash", gitops.Partial},
		{"all but a small last commit", five + "; echo last >>f; save 'Add the feature'", "git cherry-pick work~1", gitops.Partial},
		{"all but a last fix", five + "; sed -i 's/new 2/fixed/' f; save 'Fix it'", "git cherry-pick work~1", gitops.Partial},
		{"all but a small last commit of much", "seq -f 'new %g' 2000 >>f; save Much; echo last >>f; save Last", "git cherry-pick work~1", gitops.Partial},
		{"much, with a change", "seq -f 'new %g' 2000 >>f; save Much", squash + "sed -i '/new .*0$/s/$/!/' f; save Squash", gitops.Reviewed},
		{"a rebase with a change", five + "; echo g >g; save More", "git cherry-pick -n work~1; sed -i 's/new 2/x/' f; save One; git cherry-pick work", gitops.Reviewed},
		{"its commit, amended past knowing", five, "git cherry-pick work; sed -i s/new/other/ f; git commit -qa --amend --no-edit", gitops.Reviewed},
		{"after the base renamed the file", five, "git mv f g; save Rename;" + squash + "save Squash", gitops.Whole},
		{"a deleted file", "git rm -q f; save Drop", squash + "save Squash", gitops.Whole},
		{"a deleted file that the base edited", "git rm -q f; save Drop", "sed -i 1d f; save Edit", gitops.Absent},
		{"lines in another order", "sort -r f -o f; save Sort", squash + "save Squash; echo x >f; save Later", gitops.Whole},
		{"a binary file", `printf '\0a' >bin; save Add`, squash + `save Squash; printf '\0b' >bin; save Later`, gitops.Whole},
		{"another binary file", `printf '\0a' >bin; save Add`, `printf '\0b' >bin; save Other`, gitops.Absent},
		{"a mode", "chmod +x f; save Mode", squash + "save Squash", gitops.Whole},
		{"a reverted merge", five, "git merge -q --no-ff --no-edit work; git revert -m1 --no-edit HEAD", gitops.Reverted},
		{"a revert by pull request", five, squash + "save Squash; git switch -qc undo; git revert --no-edit HEAD; git switch -q main; git merge --no-ff -m 'Merge #3' undo", gitops.Reverted},
		{"a revert of later work", five, squash + "save Squash; echo x >>f; save Later; git revert --no-edit HEAD", gitops.Whole},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := gittest.New(t)
			shell := func(script string) {
				dir.Git("-c", fmt.Sprintf(`alias.sh=!set -e; save() { git add -A; git commit -qm "$1"; }; %s; :`, script), "sh")
			}
			shell("seq -f 'old %g' 10 >f; save Start; git switch -qc work;" + c.work + "; git switch -q main;" + c.base)
			repo, err := gitops.Open(t.Context(), gitops.OpenOptions{Dir: dir.Dir, Env: gittest.Env()})
			if err != nil {
				t.Fatal(err)
			}
			defer repo.Close()
			id := func(args string) gitops.OID { return gitops.OID(dir.Git(strings.Fields(args)...)) }
			start := id("rev-list --max-parents=0 work")
			work := gitops.Work{Key: "work", Commit: id("rev-parse work")}
			commits, err := repo.Commits([]gitops.OID{work.Commit}, []gitops.OID{start})
			if err != nil {
				t.Fatal(err)
			}
			work.Fingerprint, err = repo.Fingerprint(gitops.FingerprintRequest{Commits: commits, Head: work.Commit, Base: start})
			if err != nil {
				t.Fatal(err)
			}
			landings, err := repo.Landings(gitops.Base{Name: "main", ID: id("rev-parse main")}, []gitops.Work{work})
			if got := landings["work"]; err != nil || got.Arrival != c.want {
				t.Errorf("got %+v, %v; want arrival %d", got, err, c.want)
			}
		})
	}
}
