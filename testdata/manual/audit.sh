# The agents committed and pushed their work some hours ago, and one more branch has been merged.
commit_hours_ago() { # HOURS WORKTREE FLAGS...
	when="$(($(date +%s) - $1 * 3600)) +0000"
	worktree=$2
	shift 2
	GIT_COMMITTER_DATE=$when git -C "$worktree" commit -qa --date "$when" "$@"
}
git switch -qc claude/license
echo "All rights reserved." >LICENSE
git add -A
commit_hours_ago 9 . -m "Add the licence"
git switch -q main
git merge -q claude/license
rm ../auth/api/retry.go
commit_hours_ago 5 ../docs --amend --no-edit
commit_hours_ago 4 ../limits --amend --no-edit
commit_hours_ago 2 ../auth -m "Wait longer for logins"
git push -qf origin main agent/auth agent/docs agent/limits
