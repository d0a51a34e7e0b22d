package session

import (
	"slices"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
)

// IsNews reports whether the agent has yet to be told something, and notes that it now is.
func (s *Session) IsNews(topic ...string) (bool, error) {
	key := journal.AgentKey(topic...)
	if slices.Contains(s.Told, key) {
		return false, nil
	}
	return true, s.Update(func(state *State) { state.Told = append(state.Told, key) })
}

// NotTold picks the findings that the agent has not been told, lane by lane. Notes are for people.
func (s *Session) NotTold(findings []gates.Finding) []gates.Finding {
	return slices.DeleteFunc(gates.Unfold(findings), func(f gates.Finding) bool {
		return f.Level == gates.Note || slices.Contains(s.Told, FindingKey(f))
	})
}

// Tell returns what NotTold does, and notes that the agent is now told.
func (s *Session) Tell(findings []gates.Finding) ([]gates.Finding, error) {
	news := s.NotTold(findings)
	if len(news) == 0 {
		return nil, nil
	}
	return news, s.Update(func(state *State) {
		for _, finding := range news {
			state.Told = append(state.Told, FindingKey(finding))
		}
	})
}

// FindingKey is the same for a finding while the lines around it move.
func FindingKey(f gates.Finding) string {
	var other gates.Related
	if len(f.Related) > 0 {
		other = f.Related[0]
	}

	return journal.AgentKey(f.Rule, f.Lane, f.Path, f.About, other.Lane, other.Path, other.Symbol)
}

// maxTold bounds what a session remembers having said. The oldest may then be said again.
const maxTold = 500
