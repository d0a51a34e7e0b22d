package merge

import (
	"fmt"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// trialMemory has the verdicts of earlier trials, in one table for each state of the lane on our side.
type trialMemory struct {
	repo       *gitops.Repo
	settings   string
	attributes map[string]string
	tables     map[*gitops.Lane]*store.Table[[]Conflict]
}

type trialsKey struct{ state string }

func newTrialMemory(r *gitops.Repo) *trialMemory {
	return &trialMemory{
		repo: r, settings: r.Config().Digest("merge", "diff"),
		attributes: map[string]string{}, tables: map[*gitops.Lane]*store.Table[[]Conflict]{},
	}
}

func (m *trialMemory) recall(t Trial) ([]Conflict, bool) {
	conflicts, isKnown := m.table(t.Lane).Get(m.key(t))
	return slices.Clone(conflicts), isKnown
}

func (m *trialMemory) keep(t Trial, conflicts []Conflict) {
	m.table(t.Lane).Put(m.key(t), slices.Clone(conflicts))
}

func (m *trialMemory) save() {
	for _, table := range m.tables {
		table.Save()
	}
}

func (m *trialMemory) table(lane *gitops.Lane) *store.Table[[]Conflict] {
	if m.tables[lane] == nil {
		state := stateOf(lane)
		m.tables[lane] = gitops.Remember(m.repo, trialsKey{state}, func() *store.Table[[]Conflict] {
			return store.OpenTable[[]Conflict](m.repo.Store, "trial", state)
		})
	}
	return m.tables[lane]
}

// stateOf stands for a lane's commits and files.
func stateOf(lane *gitops.Lane) string {
	return store.RowKey(fmt.Sprint(lane.Head, lane.Worktree.Incoming, lane.SinceHead()))
}

func (m *trialMemory) key(t Trial) string {
	parts := []string{m.settings, t.Resolvers.Name, stateOf(t.Other)}
	for _, path := range t.Paths {
		if _, isRead := m.attributes[path]; !isRead {
			m.attributes[path] = store.RowKey(m.repo.AttributeFiles(m.repo.Root, path))
		}
		parts = append(parts, path, m.attributes[path])
	}
	return store.RowKey(parts...)
}
