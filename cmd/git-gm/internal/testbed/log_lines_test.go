package testbed

import (
	"fmt"
	"strings"
	"testing"
)

func TestLinesThatMatter(t *testing.T) {
	noise := strings.Repeat("compiling something\n", 40)
	var chatter string
	for i := range 20 {
		chatter += fmt.Sprintf("Error: unknown flag %d\n", i)
	}
	for name, c := range map[string]struct{ log, want string }{
		"go test": {
			"ok  \tapp/errors\t0.1s\n--- FAIL: TestSum (0.00s)\n    sum_test.go:9: got 3, want 4\nFAIL\nok  \tapp/web\t0.2s\n" + noise,
			"--- FAIL: TestSum (0.00s)\n    sum_test.go:9: got 3, want 4\nFAIL",
		},
		"errors that passing tests print": {
			chatter + "--- FAIL: TestCount (0.00s)\n    count_test.go:5: got 1\n",
			"--- FAIL: TestCount (0.00s)\n    count_test.go:5: got 1",
		},
		"node": {noise + "TypeError: parse is not a function\n    at a.js:1\n", "TypeError: parse is not a function\n    at a.js:1"},
		"go build": {
			noise + "# app/web\n/bed/web/page.go:7:9: undefined: parse\nok  \tapp\t0.1s\n",
			"web/page.go:7:9: undefined: parse",
		},
		"pytest": {
			"test_a.py::test_raises_ValueError PASSED\nE   assert 3 == 4\ntest_b.py::test_b PASSED\nFAILED test_a.py::test_sum - assert 3 == 4\n",
			"E   assert 3 == 4\nFAILED test_a.py::test_sum - assert 3 == 4",
		},
		"cargo": {
			"warning: unused import\n" + noise + "error[E0425]: cannot find function `parse`\n --> src/main.rs:2:5\n",
			"error[E0425]: cannot find function `parse`\n --> src/main.rs:2:5",
		},
		"colours and CRLF":   {"\x1b[32m  ✓ adds\x1b[0m\r\n\x1b[31m  ✕ sums\x1b[0m\r\n", "  ✕ sums"},
		"a progress bar":     {"10%\r50%\r100%\nit went wrong\n", "100%\nit went wrong"},
		"no known failure":   {noise + "the end\n", strings.Repeat("compiling something\n", maxLines-1) + "the end"},
		"bytes that are not": {"FAIL \xff\xfe\n", "FAIL \uFFFD"},
		"nothing":            {"\n", ""},
	} {
		if got := strings.Join(linesThatMatter(c.log, "/bed"), "\n"); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, got, c.want)
		}
	}
}
