//go:build unix

package process

import (
	"os/exec"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

// scripts holds each with the exit code and the output that its author means.
var scripts = []struct {
	script string
	code   int
	output string
}{
	{"false\ntrue", 1, ""},
	{"echo a; (exit 3); echo b", 3, "a"},
	{"echo a # note\n\n# more\necho 'b'\\''c';\n", 0, "a b'c"},
	{"! true\ntrue", 1, ""},
	{"! false\ntrue", 0, ""},
	{"false && true\ntrue", 1, ""},
	{"true &&\n  false\ntrue", 1, ""},
	{"false || true\ntrue", 0, ""},
	{"echo a \\\n  b\necho c", 0, "a b c"},
	{"cat <<E\nfalse\nE\necho b", 0, "false b"},
	{"grep -q x <<E # no\ny\nE\ntrue", 1, ""},
	{"cat <<A; cat <<-'B' | tee /dev/null\na\nA\n\t$b\n\tB\necho c", 0, "a $b c"},
	{"cat <<E | tail -1\na\nb\nE\necho c", 0, "b c"},
	{"mkdir d\ncd d\nx=1\ntouch f\ntest -f ../d/f && echo $x", 0, "1"},
	{"cd missing\necho on", -1, ""},
	{"if false; then false; fi\necho a", 0, "a"},
	{"if true; then\n  false\n  true\nfi", 1, ""},
	{"if false; true; then echo a; else false; fi; true", 0, "a"},
	{"case a in a) false; true;; esac", 1, ""},
	{"for x in 1 2; do [ $x = 2 ]; done", 1, ""},
	{"printf '1\\n2\\n' | while read x; do [ $x = 2 ]; done", 1, ""},
	{"while read x; do :; done <missing\ntrue", -1, ""},
	{"for x in 1 2; do [ $x = 2 ] && break; echo $x; done\necho b", 0, "1 b"},
	{"(false; true)", 1, ""},
	{"(false; true) || echo a", 0, "a"},
	{"true && { false; true; }", 1, ""},
	{"{ false; false; } || echo a", 0, "a"},
	{"{ x=a; false; true; } >log || { echo $x; exit 3; }", 3, "a"},
	{"f() { false; true; }\nif f; then echo a; else echo b; fi\nf", 1, "b"},
	{"false && exit 1\necho a", 0, "a"},
	{"true && { echo a; exit 4; }\necho b", 4, "a"},
	{"false && exit 0", 1, ""},
	{"if true; then false && exit 0; fi", 1, ""},
	{"[ -f missing ] && . ./missing\n[ -n a ] && x=a\necho $x", 0, "a"},
	{"false; code=$?; echo a; exit $code", 1, "a"},
	{"false\nif [ $? = 1 ]; then echo a; fi", 0, "a"},
	{"false; echo $?", 1, ""},
	{"set +e\nfalse\necho a\nset -e\n! true\necho b", 1, "a"},
	{"set -eu\nx=$(echo a)\necho $x | cat\necho b", 0, "a b"},
	{"set -e\nfalse | cat\necho b", 1, ""},
	{"trap 'echo a' EXIT\nfalse\ntrue", 1, "a"},
	{"false &\necho a", 0, "a"},
	{"(echo a; exit 3) | tee log", 3, "a"},
	{"false 2>&1 | sort | tail -5 && echo a", 1, ""},
	{"{ false; true; } | cat", 1, ""},
	{"echo a | tee missing/log", 1, "a"},
	{"echo a |\n  cat >f; cat f", 0, "a"},
	{"seq 200000 | head -1", 0, "1"},
	{"(seq 200000; exit 3) | head -1", 3, "1"},
	{"yes | head -1", 0, "y"},
	{"(echo usage; exit 2) | grep -q usage", 0, ""},
	{"! false | grep -q a\necho b", 0, "b"},
	{"(echo a; exit 3) | grep -v b", 3, "a"},
	{"(echo a; exit 3) | grep -qv b", 0, ""},
	{"false | /bin/cat", 1, ""},
	{"if true; then\r\n  echo a\r\nfi\r\necho b\r\n", 0, "a b"},
	{"false; code=$?; echo $code", 1, ""},
	{"false; code=$?; echo a; [ $((code + 1)) = 2 ]", 0, "a"},
	{"f() { set +e; }\nfalse\ntrue", 1, ""},
	{"(exit 3) & true & wait\necho a", 3, ""},
	{"for x in 1 2; do [ $x = 2 ] & done; wait", 1, ""},
	{"cat <<E &\na\nE\nwait\necho b", 0, "a b"},
	{"sleep 9 & kill $!; wait; echo a", 0, "a"},
	{"false &>log", 1, ""},
	{"set -euo pipefail\necho 'a'\nfalse | grep -c b || echo c", 0, "a 0 c"},
	{"[[ a == a* ]]\necho a\n[[ a == b* ]]\necho b", 1, "a"},
	{"echo x=a >f; source ./f; cat <(echo $x)", 0, "a"},
	{"#!/usr/bin/env bash\necho {a,b}", 0, "a b"},
}

func TestEveryLine(t *testing.T) {
	for _, shell := range []string{"sh", "bash"} {
		for _, want := range scripts {
			rewritten, err := EveryLine(want.script)
			if err != nil {
				t.Fatalf("%q: %v", want.script, err)
			}
			cmd := exec.CommandContext(t.Context(), shell, "-c", rewritten)
			cmd.Dir = t.TempDir()
			out, _ := cmd.Output()
			code := cmd.ProcessState.ExitCode()
			// Shells differ in the code of their own errors.
			rightCode := code == want.code || want.code < 0 && code > 0
			if output := strings.Join(strings.Fields(string(out)), " "); !rightCode || output != want.output {
				t.Errorf("%s: %q exits with %d and prints %q, want %d and %q:\n%s", shell, want.script, code, output, want.code, want.output, rewritten)
			}
		}
	}
}

func TestEveryLineNamesASyntaxError(t *testing.T) {
	if _, err := EveryLine("true\nif true; then"); err == nil || !strings.Contains(err.Error(), "2:") {
		t.Errorf("got %v", err)
	}
}

func FuzzEveryLine(f *testing.F) {
	for _, seed := range scripts {
		f.Add(seed.script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		rewritten, err := EveryLine(script)
		if err != nil {
			return
		}
		if _, err := syntax.NewParser().Parse(strings.NewReader(rewritten), ""); err != nil {
			t.Errorf("%q became %q: %v", script, rewritten, err)
		}
	})
}
