package inspect

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gates/step"
)

// LogNames lists what the log can be filtered by: the subsystems, and the parts that keep no state.
func LogNames() []string { return append(Names(), "gates", "git", "mcp") }

// Log is the end of the structured log.
type Log struct {
	// Level is the least that is being written.
	Level   slog.Level      `json:"level"`
	Entries []journal.Entry `json:"entries"`
}

// ReadLog returns a subsystem's last entries at or above a level. The subsystem "" is all of them, and the limit 0 is none.
func ReadLog(j journal.Journal, subsystem string, least slog.Level, limit int) Log {
	entries := j.Entries(subsystem, least)
	if limit > 0 {
		entries = entries[max(0, len(entries)-limit):]
	}
	return Log{Level: j.Level(subsystem), Entries: entries}
}

// Text is a line for each entry.
func (l Log) Text(opts report.Options) string {
	switch {
	case len(l.Entries) > 0:
		return entriesText(l.Entries, opts)
	case l.Level > slog.LevelDebug:
		return fmt.Sprintf("no entries; to log more: %s\n", step.GM("debug", "--set-level", "debug"))
	}
	return "no entries\n"
}

func entriesText(entries []journal.Entry, opts report.Options) string {
	var rows [][]string
	for _, entry := range entries {
		message := entry.Message
		for _, key := range slices.Sorted(maps.Keys(entry.Attrs)) {
			value := string(entry.Attrs[key])
			if !strings.ContainsAny(value, ` \`) {
				value = strings.Trim(value, `"`)
			}
			if value != "" && value != "null" {
				message += " " + key + "=" + value
			}
		}
		rows = append(rows, []string{entry.Time.Local().Format("01-02 15:04:05.000"), strings.ToLower(entry.Level.String()), entry.Subsystem, message})
	}
	return opts.Table(rows)
}

// shownFailures is how many of the hooks' last failures their state holds.
const shownFailures = 5

// Hooks is how the hooks have run in this clone.
type Hooks struct {
	Hooks    []journal.HookStats `json:"hooks"`
	Failures []journal.Entry     `json:"failures"`
}

func readHooks(project *gates.Project) (State, error) {
	j := journal.At(project.Repo().Store.StateDir())
	return Hooks{Hooks: j.Hooks(), Failures: ReadLog(j, "hooks", slog.LevelError, shownFailures).Entries}, nil
}

// Text is a row for each hook, and then the last failures.
func (h Hooks) Text(opts report.Options) string {
	rows := [][]string{{"HOOK", "RUNS", "REFUSED", "FAILED", "MEDIAN", "SLOWEST", "LAST"}}
	for _, hook := range h.Hooks {
		rows = append(rows, []string{
			hook.Hook, fmt.Sprint(hook.Runs), fmt.Sprint(hook.Refused), fmt.Sprint(hook.Failed),
			fmt.Sprintf("%.1f ms", hook.MedianMS), fmt.Sprintf("%.1f ms", hook.SlowestMS), when(hook.LastRun),
		})
	}
	text := tableOr(opts, fmt.Sprintf("no hook has run; %s shows whether any is installed", step.GM("doctor")), rows)
	if len(h.Failures) > 0 {
		text += "\n" + entriesText(h.Failures, opts)
	}
	return text
}
