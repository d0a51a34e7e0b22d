package ghapp

import (
	"strings"
	"testing"
)

func FuzzQueueBranch(f *testing.F) {
	f.Add(queuePrefix + "release/pr-1/pr-12-abc")
	f.Fuzz(func(t *testing.T, branch string) {
		if base, number, parent := parseQueueBranch(branch); number != 0 && (!strings.HasPrefix(branch, queuePrefix+base+"/pr-") || !strings.HasSuffix(branch, parent)) {
			t.Errorf("%q became %q, %d and %q", branch, base, number, parent)
		}
	})
}
