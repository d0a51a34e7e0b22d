//go:build !unix

package git

import "os/exec"

func shield(*exec.Cmd) {}

func detach(*exec.Cmd) {}

func HasTerminal() bool { return true }
