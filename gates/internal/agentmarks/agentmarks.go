// Package agentmarks recognises which coding agent made a branch.
package agentmarks

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/gates/internal/config"
	"gitgm/gitops"
)

// unnamed stands for an agent that only a branch's name gives away.
const unnamed = "agent"

// known lists what each agent leaves behind. People share these names, so a
// person is matched only by an address or a bot's account.
var known = map[string]config.AgentMarks{
	"claude": {
		Branches: config.Globs{"claude/**"},
		Authors:  []string{"noreply@anthropic.com", "claude[bot]", "anthropic-code-agent[bot]"},
		Trailers: []string{"generated with [claude code]", "generated with claude code", "claude.ai/code/"},
	},
	"codex": {
		Branches: config.Globs{"codex/**", "*-codex/**"},
		Authors:  []string{"chatgpt-codex-connector[bot]", "openai-code-agent[bot]", "codex@openai.com", "noreply@openai.com"},
	},
	"copilot": {
		Branches: config.Globs{"copilot/**"},
		Authors:  []string{"copilot-swe-agent[bot]", "copilot[bot]", "+copilot@users.noreply.github.com", "copilot@github.com"},
	},
	"cursor": {
		Branches: config.Globs{"cursor/**"},
		Authors:  []string{"cursoragent@cursor.com", "cursor[bot]"},
		Trailers: []string{"made-with: cursor"},
	},
	"devin": {
		Branches: config.Globs{"devin/**"},
		Authors:  []string{"devin-ai-integration[bot]", "devin-ai-integration@"},
	},
	"jules": {
		Branches: config.Globs{"jules/**", "jules-[0-9]*", "jules_wip_*"},
		Authors:  []string{"google-labs-jules[bot]"},
	},
	"aider": {
		Branches: config.Globs{"aider/**"},
		Authors:  []string{"(aider) <", "@aider.chat"},
	},
	"gemini": {
		Branches: config.Globs{"gemini/**"},
		Authors:  []string{"gemini-code-assist[bot]", "gemini-cli[bot]", "gemini-cli@", "gemini-cli-robot@"},
	},
	"opencode": {
		Branches: config.Globs{"opencode/**"},
		Authors:  []string{"opencode-agent[bot]", "noreply@opencode.ai", "opencode@anomaly.co"},
	},
	unnamed: {Branches: config.Globs{"agent/**", "agents/**", "gm/**", "worktree-agent-*"}},
}

// Commit is a commit to look for marks in.
type Commit struct {
	ID gitops.OID
	gitops.Authorship
}

// Recognise returns the agent behind a branch, or "", with the evidence. The
// project's own table goes first, and a branch's name outweighs its commits.
func Recognise(own map[string]config.AgentMarks, branch string, commits []Commit) (agent string, evidence []string) {
	weight := 0
	for _, table := range []map[string]config.AgentMarks{own, known} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			var found []string
			score := 0
			if table[name].Branches.Match(branch) {
				found = []string{"the branch's name"}
				score = 3
				if name == unnamed {
					score = 1
				}
			}
			if mark := firstMark(table[name], commits); mark != "" {
				found = append(found, mark)
				score += 2
			}
			if score > weight {
				agent = name
				evidence = found
				weight = score
			}
		}
		if agent != "" {
			break
		}
	}
	return agent, evidence
}

func firstMark(marks config.AgentMarks, commits []Commit) string {
	containsAny := func(text string, parts []string) bool {
		return slices.ContainsFunc(parts, func(part string) bool {
			return part != "" && strings.Contains(strings.ToLower(text), strings.ToLower(part))
		})
	}
	for _, commit := range commits {
		if containsAny(commit.Author, marks.Authors) {
			return fmt.Sprintf("%s is by %s", commit.ID.Short(), commit.Author)
		}
		if containsAny(commit.Committer, marks.Authors) {
			return fmt.Sprintf("%s is committed by %s", commit.ID.Short(), commit.Committer)
		}
		// A subject that mentions an agent is about it, not by it.
		_, body, _ := strings.Cut(commit.Message, "\n")
		for line := range strings.Lines(body) {
			credit := strings.Contains(strings.ToLower(line), "-by:")
			if containsAny(line, marks.Trailers) || credit && containsAny(line, marks.Authors) {
				return fmt.Sprintf("%s says %q", commit.ID.Short(), strings.TrimSpace(line))
			}
		}
	}
	return ""
}
