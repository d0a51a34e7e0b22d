package gittest

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// skippedVariable names the file from which scripts/test reports what was skipped.
const skippedVariable = "GM_TEST_SKIPPED"

// Need returns the path of an optional program. Without the program, the test ends as Missing says.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, program, err)
	}
	return path
}

// Missing skips a test for want of an optional tool, and tells scripts/test. With CI=true it fails the test.
func Missing(t testing.TB, tool string, cause error) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("CI must have %s: %v", tool, cause)
	}
	if list := os.Getenv(skippedVariable); list != "" {
		err := appendLine(list, tool+"\t"+t.Name())
		if err != nil {
			t.Fatalf("cannot note the skip: %v", err)
		}
	}
	t.Skipf("needs %s: %v", tool, cause)
}

func appendLine(path, line string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(file, line)
	return errors.Join(err, file.Close())
}
