package journal

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// MaxOutput is how much of the end of a tool's output is kept.
	MaxOutput = 2 << 10
	// LiveFor is how long a silent agent counts as at work. One that is killed sends no last event.
	LiveFor = 30 * time.Minute
	keptFor = 7 * 24 * time.Hour
	// maxAgents bounds the records; the longest silent go first.
	maxAgents = 200
)

// Agent is a session of a client, a subagent of one, or a task that git gm runs.
type Agent struct {
	// Key names the record; see AgentKey.
	Key      string `json:"key"`
	Client   string `json:"client"`
	Session  string `json:"session"`
	Subagent string `json:"subagent"`
	// Kind is the name of the agent's definition, if it has one.
	Kind     string    `json:"kind"`
	Worktree string    `json:"worktree"`
	Lane     string    `json:"lane"`
	Item     string    `json:"item"`
	Started  time.Time `json:"started"`
	LastSeen time.Time `json:"last_seen"`
	// Ended is set at the end of a session, and at a subagent's stop.
	Ended      bool   `json:"ended"`
	Tokens     int    `json:"tokens"`
	LastTool   string `json:"last_tool"`
	LastOutput string `json:"last_output"`
}

// Live reports whether the agent may still be at work.
func (a Agent) Live() bool { return !a.Ended && time.Since(a.LastSeen) < LiveFor }

// AgentKey makes a record's name from the ids that a client sends, whatever they hold.
func AgentKey(ids ...string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(ids, "\x00"))))
}

// AgentRecord names a further record about an agent, which is removed with it.
func AgentRecord(key, kind string) string { return "agents/" + key + "." + kind }

// Agent returns one agent. Its Key is empty if it has never been seen.
func (j Journal) Agent(key string) Agent { return Load[Agent](j, AgentRecord(key, "agent")) }

// SeeAgent notes that an agent is at work, and lets the caller say more.
func (j Journal) SeeAgent(key string, change func(*Agent)) error {
	isNew := false
	err := Update(j, AgentRecord(key, "agent"), func(agent *Agent) {
		agent.LastSeen = time.Now().UTC()
		agent.Ended = false
		isNew = agent.Key == ""
		if isNew {
			agent.Key = key
			agent.Started = agent.LastSeen
		}
		change(agent)
		agent.LastOutput = strings.ToValidUTF8(agent.LastOutput[max(0, len(agent.LastOutput)-MaxOutput):], "")
	})
	if isNew {
		j.pruneAgents()
		j.pruneWorktrees()
	}
	return err
}

// Agents returns the agents of the last days, the latest seen first.
func (j Journal) Agents() []Agent {
	var agents []Agent
	for _, entry := range j.list("agents") {
		if key, ok := strings.CutSuffix(entry.Name(), ".agent.json"); ok {
			agent := j.Agent(key)
			agent.Key = key
			agents = append(agents, agent)
		}
	}
	slices.SortFunc(agents, func(a, b Agent) int { return b.LastSeen.Compare(a.LastSeen) })
	return agents
}

// WorktreeRecord names the record about a worktree. It is removed once it has lain unchanged for days.
func WorktreeRecord(root string) string { return "worktrees/" + AgentKey(root) }

// list returns the files of one of the journal's folders.
func (j Journal) list(folder string) []os.DirEntry {
	entries, _ := os.ReadDir(filepath.Join(j.dir, folder)) // missing until its first record
	return entries
}

// Pruning ignores a failure: the next new agent tries again.
func (j Journal) pruneWorktrees() {
	for _, entry := range j.list("worktrees") {
		name, isRecord := strings.CutSuffix(filepath.Join(j.dir, "worktrees", entry.Name()), ".json")
		if info, err := entry.Info(); isRecord && err == nil && time.Since(info.ModTime()) > keptFor {
			_ = os.Remove(name + ".json")
			_ = os.Remove(name + ".lock")
		}
	}
}

func (j Journal) pruneAgents() {
	dir := filepath.Join(j.dir, "agents")
	for i, agent := range j.Agents() {
		if i < maxAgents && time.Since(agent.LastSeen) < keptFor {
			continue
		}
		for _, entry := range j.list("agents") {
			if strings.HasPrefix(entry.Name(), agent.Key+".") {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
}
