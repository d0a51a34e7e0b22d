package saving

import (
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// Arguments spells paths for a command that is typed in the user's folder.
func Arguments(s *gate.Subject, paths ...string) []string {
	words := make([]string, len(paths))
	for i, path := range paths {
		if s.Repo.Prefix != "" || strings.HasPrefix(path, ":") {
			path = ":/" + path
		}
		words[i] = step.Path(path)
	}
	return words
}

// CheckpointCommand is the checkpoint that names paths.
func CheckpointCommand(s *gate.Subject, paths ...string) step.Step {
	return step.GM("checkpoint").With(Arguments(s, paths...)...)
}

// AddCommand is the command that stages paths.
func AddCommand(s *gate.Subject, paths ...string) step.Step {
	return step.Git("add", "--").With(Arguments(s, paths...)...)
}
