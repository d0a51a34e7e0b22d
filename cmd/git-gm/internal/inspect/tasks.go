package inspect

import (
	"slices"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/secret"
)

// shownLines is how much of the end of an output the text shows, unless it is verbose.
const shownLines = 5

// Tasks is the work in hand.
type Tasks struct {
	Tasks []Task `json:"tasks"`
	// Agents are those that may still be at work. Gone counts the others of the last days.
	Agents []journal.Agent `json:"agents"`
	Gone   int             `json:"gone"`
	// Attempts are the commands that runs have started, the newest first.
	Attempts []Attempt `json:"attempts"`
	Error    string    `json:"error"`
}

// Task is an item that a lane has started.
type Task struct {
	Item     string    `json:"item"`
	Lane     string    `json:"lane"`
	Worktree string    `json:"worktree"`
	Started  time.Time `json:"started"`
	// Lapsed is "gone" or "stale" when another lane may take the item over.
	Lapsed string `json:"lapsed"`
}

func readTasks(project *gates.Project) (State, error) {
	claims, err := project.Claims().All()
	state := Tasks{Attempts: readAttempts(project), Error: errorText(err)}
	for _, claim := range claims {
		task := Task{Item: claim.Item, Lane: claim.LaneName(), Started: claim.Time, Lapsed: claim.Lapsed}
		if claim.Holder != nil {
			task.Worktree = claim.Holder.Worktree.Path
		}
		state.Tasks = append(state.Tasks, task)
	}
	for _, agent := range journal.At(project.Repo().Store.StateDir()).Agents() {
		agent.LastOutput = secret.Redact(agent.LastOutput)
		if agent.Live() {
			state.Agents = append(state.Agents, agent)
		} else {
			state.Gone++
		}
	}
	return state, nil
}

// Text is the claims, and then each agent and attempt with its last output.
func (t Tasks) Text(opts report.Options) string {
	rows := [][]string{{"ITEM", "LANE", "STARTED", "CLAIM"}}
	for _, task := range t.Tasks {
		claim := "held"
		if task.Lapsed != "" {
			claim = "its lane is " + task.Lapsed
		}
		rows = append(rows, []string{task.Item, task.Lane, when(task.Started), claim})
	}
	parts := []string{tableOr(opts, "no item is started", rows) + factTable(opts, t.Error, nil)}
	for _, agent := range t.Agents {
		parts = append(parts, agentText(opts, agent))
	}
	if len(t.Agents) == 0 && !slices.ContainsFunc(t.Attempts, Attempt.Running) {
		parts = append(parts, "no agent is at work\n")
	}
	return strings.Join(append(parts, attemptsText(opts, t.Attempts)...), "\n")
}

func agentText(opts report.Options, agent journal.Agent) string {
	seen := when(agent.LastSeen)
	if agent.Tokens > 0 {
		seen += ", at " + phrase.Count(agent.Tokens, "token")
	}
	name := slices.DeleteFunc([]string{agent.Client, agent.Kind, agent.Session, agent.Subagent}, func(part string) bool { return part == "" })
	return opts.Table([][]string{
		{"agent", strings.Join(name, " ")},
		{"lane", orDash(agent.Lane)},
		{"item", orDash(agent.Item)},
		{"seen", seen},
		{"tool", orDash(agent.LastTool)},
	}) + outputText(opts, agent.LastOutput)
}

func outputText(opts report.Options, output string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(output)) {
		lines = append(lines, "  | "+strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    "))
	}
	if !opts.Verbose {
		lines = lines[max(0, len(lines)-shownLines):]
	}
	return report.Lines(lines...)
}
