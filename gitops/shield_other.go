//go:build !unix

package gitops

import "os/exec"

func shield(*exec.Cmd) {}

func detach(*exec.Cmd) {}

func hasTerminal() bool { return true }
