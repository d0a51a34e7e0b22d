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
		{"a revert that does not say so", five, squash + "save Squash; git revert -n HEAD; save 'Stop the outage'", gitops.Reverted},
		{"a revert of an edit that does not say so", "sed -i 3s/.*/mine/ f; save Mine", "git merge -q work; git revert -n HEAD; save Calm", gitops.Reverted},
		{"a removal long after", five, squash + "save Squash; git revert -n HEAD; GIT_COMMITTER_DATE='@4000000000 +0000' git commit -qm Tidy", gitops.Whole},
		{"a move to another file", five, squash + "save Squash; git revert -n HEAD; seq -f 'new %g' 5 >g; save Move", gitops.Whole},
		{"a removal with other lines", five, squash + "save Squash; sed -i '8,$d' f; save Trim", gitops.Whole},
		{"a merge of its commit after a squash and a rewrite", five, squash + "save Squash; sed -i s/new/newer/ f; save Rewrite; git merge -q -s ours --no-edit work", gitops.Whole},
		{"a rewrite", five, squash + "save Squash; sed -i s/new/newer/ f; save Rewrite", gitops.Whole},
		{"a merge that drops it", five, "git merge -q -s ours --no-ff --no-edit work", gitops.Reverted},
		{"a merge beside an edit of its file", five, "sed -i 1d f; save Edit; git merge -q --no-edit work", gitops.Whole},
		{"a merge of a branch that reverted it", five, "git switch -qc on work; git revert --no-edit HEAD; echo x >>f; save On; git switch -q main; git merge -q --no-ff --no-edit on", gitops.Reverted},
		{"its one line, with another number", "echo 'retries = 3' >>f; save Retry", "echo 'RETRIES = 5' >>f; save Squash", gitops.Reviewed},
		{"its one line, with more words", "sed -i '3s/.*/call(limit)/' f; save Call", "sed -i '3s/.*/call(limit, log)/' f; save Squash", gitops.Reviewed},
		{"another line of the same form", "echo 'import foo from lib' >>f; save Foo", "echo 'import bar from lib' >>f; save Bar", gitops.Absent},
		{"another line of the file's own words", "echo 'old 11' >>f; save Mine", "echo 'old 12' >>f; save Theirs", gitops.Absent},
		{"its words among much else", "echo 'retries = 3' >>f; save Retry", "seq -f 'retries %g' 5 >>f; save Other", gitops.Absent},
		{"one of its two lines, changed", "printf 'def alpha():\\n return x\\n' >>f; save Alpha", squash + "sed -i 's/return x/return y/' f; save Squash", gitops.Reviewed},
		{"a changed line, and not the last commit", five + "; echo last >>f; save Last", "git cherry-pick -n work~1; sed -i 's/new 2/x/' f; save Squash", gitops.Partial},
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
