package landed_test

import (
	"fmt"
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/landed"
)

// TestLandings does some work on a branch, then something on the base, and asks what became of the work.
func TestLandings(t *testing.T) {
	const (
		five   = "seq -f 'new %g' 5 >>f; save 'Add the feature'"
		squash = "git merge -q --squash work;"
	)
	cases := []struct {
		name, work, base string
		want             landed.Arrival
	}{
		{"another edit of the same line", "sed -i 3s/.*/mine/ f; save 'Fix the limit'", "sed -i 3s/.*/theirs/ f; git commit -qam 'Fix the limit' --date @2000000000", landed.Absent},
		{"another's squash with a stock subject", "echo mine >>f; save 'Update f'", "echo theirs >>f; save 'Update f (#2)'", landed.Absent},
		{"another rewrite of the same block", "sed -i '2,9d;1a mine' f; save Mine", "sed -i '2,9d;1a theirs' f; save Theirs", landed.Absent},
		{"its one line, changed by a squash that names it", "echo mine >>f; save 'Fix the limit'", "echo better >>f; save 'Fix the limit (#2)'", landed.Reviewed},
		{"a squash that drops a line", five, squash + "sed -i '/new 2/d' f; save Squash", landed.Reviewed},
		{"a squash that reindents it", five, squash + "sed -i 's/^new/  new/' f; save Squash", landed.Whole},
		{"a squash that rewrites most", five, squash + "sed -i 's/new [1-3]/other &/' f; save Squash", landed.Partial},
		{"a squash without one file", "echo doc >doc;" + five, squash + "git rm -qf doc; save Squash", landed.Partial},
		{"all but a small last commit", five + "; echo last >>f; save 'Add the feature'", "git cherry-pick work~1", landed.Partial},
		{"all but a last fix", five + "; sed -i 's/new 2/fixed/' f; save 'Fix it'", "git cherry-pick work~1", landed.Partial},
		{"all but a small last commit of much", "seq -f 'new %g' 2000 >>f; save Much; echo last >>f; save Last", "git cherry-pick work~1", landed.Partial},
		{"much, with a change", "seq -f 'new %g' 2000 >>f; save Much", squash + "sed -i '/new .*0$/s/$/!/' f; save Squash", landed.Reviewed},
		{"a rebase with a change", five + "; echo g >g; save More", "git cherry-pick -n work~1; sed -i 's/new 2/x/' f; save One; git cherry-pick work", landed.Reviewed},
		{"its commit, amended past knowing", five, "git cherry-pick work; sed -i s/new/other/ f; git commit -qa --amend --no-edit", landed.Reviewed},
		{"after the base renamed the file", five, "git mv f g; save Rename;" + squash + "save Squash", landed.Whole},
		{"a deleted file", "git rm -q f; save Drop", squash + "save Squash", landed.Whole},
		{"a deleted file that the base edited", "git rm -q f; save Drop", "sed -i 1d f; save Edit", landed.Absent},
		{"lines in another order", "sort -r f -o f; save Sort", squash + "save Squash; echo x >f; save Later", landed.Whole},
		{"a binary file", `printf '\0a' >bin; save Add`, squash + `save Squash; printf '\0b' >bin; save Later`, landed.Whole},
		{"another binary file", `printf '\0a' >bin; save Add`, `printf '\0b' >bin; save Other`, landed.Absent},
		{"a mode", "chmod +x f; save Mode", squash + "save Squash", landed.Whole},
		{"a reverted merge", five, "git merge -q --no-ff --no-edit work; git revert -m1 --no-edit HEAD", landed.Reverted},
		{"a revert by pull request", five, squash + "save Squash; git switch -qc undo; git revert --no-edit HEAD; git switch -q main; git merge --no-ff -m 'Merge #3' undo", landed.Reverted},
		{"a revert that does not say so", five, squash + "save Squash; git revert -n HEAD; save 'Stop the outage'", landed.Reverted},
		{"a revert of an edit that does not say so", "sed -i 3s/.*/mine/ f; save Mine", "git merge -q work; git revert -n HEAD; save Calm", landed.Reverted},
		{"a removal long after", five, squash + "save Squash; git revert -n HEAD; GIT_COMMITTER_DATE='@4000000000 +0000' git commit -qm Tidy", landed.Whole},
		{"a move to another file", five, squash + "save Squash; git revert -n HEAD; seq -f 'new %g' 5 >g; save Move", landed.Whole},
		{"a removal with other lines", five, squash + "save Squash; sed -i '8,$d' f; save Trim", landed.Whole},
		{"a merge of its commit after a squash and a rewrite", five, squash + "save Squash; sed -i s/new/newer/ f; save Rewrite; git merge -q -s ours --no-edit work", landed.Whole},
		{"a rewrite", five, squash + "save Squash; sed -i s/new/newer/ f; save Rewrite", landed.Whole},
		{"a merge that drops it", five, "git merge -q -s ours --no-ff --no-edit work", landed.Reverted},
		{"a merge beside an edit of its file", five, "sed -i 1d f; save Edit; git merge -q --no-edit work", landed.Whole},
		{"a merge of a branch that reverted it", five, "git switch -qc on work; git revert --no-edit HEAD; echo x >>f; save On; git switch -q main; git merge -q --no-ff --no-edit on", landed.Reverted},
		{"its one line, with another number", "echo 'retries = 3' >>f; save Retry", "echo 'RETRIES = 5' >>f; save Squash", landed.Reviewed},
		{"its one line, with more words", "sed -i '3s/.*/call(limit)/' f; save Call", "sed -i '3s/.*/call(limit, log)/' f; save Squash", landed.Reviewed},
		{"another line of the same form", "echo 'import foo from lib' >>f; save Foo", "echo 'import bar from lib' >>f; save Bar", landed.Absent},
		{"another line of the file's own words", "echo 'old 11' >>f; save Mine", "echo 'old 12' >>f; save Theirs", landed.Absent},
		{"its words among much else", "echo 'retries = 3' >>f; save Retry", "seq -f 'retries %g' 5 >>f; save Other", landed.Absent},
		{"one of its two lines, changed", "printf 'def alpha():\\n return x\\n' >>f; save Alpha", squash + "sed -i 's/return x/return y/' f; save Squash", landed.Reviewed},
		{"a changed line, and not the last commit", five + "; echo last >>f; save Last", "git cherry-pick -n work~1; sed -i 's/new 2/x/' f; save Squash", landed.Partial},
		{"a revert of later work", five, squash + "save Squash; echo x >>f; save Later; git revert --no-edit HEAD", landed.Whole},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			dir := gittest.New(t)
			shell := func(script string) {
				dir.Git("-c", fmt.Sprintf(`alias.sh=!set -e; save() { git add -A; git commit -qm "$1"; }; %s; :`, script), "sh")
			}
			shell("seq -f 'old %g' 10 >f; save Start; git switch -qc work;" + c.work + "; git switch -q main;" + c.base)
			repo := dir.Open()
			id := func(args string) gitops.OID { return gitops.OID(dir.Git(strings.Fields(args)...)) }
			start := id("rev-list --max-parents=0 work")
			work := landed.Work{Key: "work", Commit: id("rev-parse work")}
			commits, err := repo.Commits([]gitops.OID{work.Commit}, []gitops.OID{start})
			if err != nil {
				t.Fatal(err)
			}
			work.Fingerprint, err = landed.NewFingerprint(repo, landed.FingerprintRequest{Commits: commits, Head: work.Commit, Base: start})
			if err != nil {
				t.Fatal(err)
			}
			landings, err := landed.Find(repo, gitops.Base{Name: "main", ID: id("rev-parse main")}, []landed.Work{work})
			if got := landings["work"]; err != nil || got.Arrival != c.want {
				t.Errorf("got %+v, %v; want arrival %d", got, err, c.want)
			}
		})
	}
}
