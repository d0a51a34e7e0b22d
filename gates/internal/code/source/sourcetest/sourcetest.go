// Package sourcetest finds real source code for tests to read.
package sourcetest

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// GoTree returns the src folder of the Go toolchain.
func GoTree(t testing.TB) string {
	t.Helper()
	root, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output() // a test built with -trimpath does not know it
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(strings.TrimSpace(string(root)), "src")
}
