# Runs every hook, and every command that only looks, in the current folder. It fails if one of them crashes.
try() {
	echo "== $*"
	git-gm "$@" >"$WORK/.said" 2>&1
	code=$?
	cat "$WORK/.said"
	if [ $code -gt 2 ] || grep -qE 'goroutine [0-9]|a fault in git gm' "$WORK/.said"; then exit 1; fi
}
send() {
	printf '{"hook_event_name":"%s","session_id":"s1","cwd":"%s"%s}' "$1" "$PWD" "$2" >"$WORK/.sent"
	try hook claude <"$WORK/.sent"
}

try status --verbose
try check --staged
try check --gate completion
for format in text json markdown github sarif; do try check --verbose --format $format; done
for format in text json markdown; do try audit --all --format $format; done
for view in list next waves graph check; do try plan $view; done
for subsystem in phase plan lanes tasks hooks memory ledger; do try debug $subsystem; done
try log
try log --format json
try recall odd
try unknown list
try phase
try scan outside
try doctor
try run --dry-run
try hook pre-commit
send SessionStart
send PreToolUse ',"tool_name":"Write","tool_input":{"file_path":"a","content":"x"}'
send PostToolUse ',"tool_name":"Bash","tool_input":{"command":"true"}'
send Stop
