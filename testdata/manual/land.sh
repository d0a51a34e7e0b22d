cat >check.sh <<'END'
for name in $(cat api/*.go | grep -o 'backoff\.[A-Z][a-z]*'); do
	grep -q "func ${name#*.}(" backoff/do.go || { echo "FAIL: undefined: $name"; exit 1; }
done
END
echo 'test: sh check.sh' >.gm.yml
git add -A
git commit -qm "Add a test"
git push -q
git worktree add -q -b agent/rename ../rename
git worktree add -q -b agent/sync ../sync
sed 's/func Do/func Retry/' backoff/do.go >../rename/backoff/do.go
git -C ../rename commit -qam "Call it Retry"
printf 'package api\n\nvar sync = backoff.Do\n' >../sync/api/sync.go
git -C ../sync add -A
git -C ../sync commit -qm "Sync with retries"
