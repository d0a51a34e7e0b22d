package inspect

import (
	"fmt"

	"gitgm/cmd/git-gm/internal/runner/attempts"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/secret"
)

const (
	attemptOutput = 2 << 10
	// shownAttempts is how many that have ended the text shows, unless it is verbose.
	shownAttempts = 10
)

// Attempt is a command that a run started, with the end of its log.
type Attempt struct {
	attempts.Attempt
	LastOutput string `json:"last_output"`
}

func readAttempts(project *gates.Project) (read []Attempt) {
	for _, attempt := range attempts.In(project.Repo().Store.StateDir()).List() {
		read = append(read, Attempt{attempt, secret.Redact(attempt.Tail(attemptOutput))})
	}
	return read
}

func attemptsText(opts report.Options, attempts []Attempt) (parts []string) {
	for i, attempt := range attempts {
		if i >= shownAttempts && !opts.Verbose && !attempt.Running() {
			continue
		}
		rows := [][]string{
			{"attempt", fmt.Sprintf("%s for %s, %s", attempt.Role, orDash(attempt.Item), when(attempt.Started))},
			{"outcome", attempt.Outcome},
			{"log", attempt.Log},
		}
		if attempt.Brief != "" {
			rows = append(rows, []string{"brief", attempt.Brief})
		}
		parts = append(parts, opts.Table(rows)+outputText(opts, attempt.LastOutput))
	}
	if hidden := len(attempts) - len(parts); hidden > 0 {
		parts = append(parts, phrase.Count(hidden, "earlier attempt")+"; --verbose shows all\n")
	}
	return parts
}
