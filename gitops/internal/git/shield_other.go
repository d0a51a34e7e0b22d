//go:build !unix

package git

import "os/exec"

func shield(*exec.Cmd) {}

func detach(*exec.Cmd) {}

// HasTerminal reports whether git could ask the user something, such as a password.
func HasTerminal() bool { return true }
