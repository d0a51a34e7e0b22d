package cli

import (
	"slices"
	"strings"
	"testing"
)

func FuzzFlagsFirst(f *testing.F) {
	f.Add("plan add a --files b Subject -- -c")
	all := newApp().Commands
	f.Fuzz(func(t *testing.T, line string) {
		words := func(args []string) []string {
			return slices.DeleteFunc(slices.Sorted(slices.Values(args)), func(arg string) bool { return arg == "--" })
		}
		args := strings.Split(line, " ")
		if ordered, err := flagsFirst(all, args); err == nil && !slices.Equal(words(ordered), words(args)) {
			t.Errorf("%q became %q", args, ordered)
		}
	})
}
