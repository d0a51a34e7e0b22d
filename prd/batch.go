package prd

import "gitgm/prd/internal/label"

// Batch is a wave as the plan's own files give it.
type Batch struct {
	Phase, Wave string
	Items       []Item
}

// Batches groups the items that have a Wave by phase and wave, in file order. Those that are set aside are in no wave.
func (p *Plan) Batches() []Batch {
	var batches []Batch
	index := map[[2]string]int{}
	for _, item := range p.Items {
		if item.Wave == "" || item.IsSetAside() {
			continue
		}
		key := [2]string{item.Phase, label.Unpadded(item.Wave)}
		if _, ok := index[key]; !ok {
			index[key] = len(batches)
			batches = append(batches, Batch{Phase: item.Phase, Wave: item.Wave})
		}
		batches[index[key]].Items = append(batches[index[key]].Items, item)
	}
	return batches
}

// maxPairs bounds the conflicts that are listed for one item of a batch.
const maxPairs = 20

// Conflicts returns, for each of the plan's batches, the pairs that are not independent.
func (p *Plan) Conflicts(batches []Batch, opts WaveOptions) [][]Conflict {
	if len(batches) == 0 {
		return nil
	}
	ancestry := newAncestry(p, batches)
	conflicts := make([][]Conflict, len(batches))
	for i, batch := range batches {
		members := make([]member, len(batch.Items))
		for j, item := range batch.Items {
			members[j] = member{provenFootprint(item, opts), ancestry.within(i, item.ID)}
			conflicts[i] = append(conflicts[i], members[j].conflictsWith(members[:j])...)
		}
	}
	return conflicts
}

// provenFootprint goes by declared files and diffs alone, since a path in an item's text proves nothing.
func provenFootprint(item Item, opts WaveOptions) *footprint {
	f := footprintOf(item, opts)
	if len(item.Files) == 0 {
		f.declared = nil
	}
	return f
}

// member is an item of a batch.
type member struct {
	*footprint
	waitsFor map[string]bool
}

func (m member) conflictsWith(earlier []member) []Conflict {
	var conflicts []Conflict
	for _, other := range earlier {
		switch {
		case m.waitsFor[other.id] && m.id != other.id:
			conflicts = append(conflicts, Conflict{Reason: Waits, Item: m.id, Other: other.id})
		case other.waitsFor[m.id] && m.id != other.id:
			conflicts = append(conflicts, Conflict{Reason: Waits, Item: other.id, Other: m.id})
		case m.mayShare(other.footprint):
			if conflict, found := other.conflict(m.footprint, WaveOptions{AssumeIndependent: true}); found && m.id != other.id {
				conflicts = append(conflicts, conflict)
			}
		}
		if len(conflicts) == maxPairs {
			break
		}
	}
	return conflicts
}

// ShownByDiff returns the conflict of two items of a batch, if only a lane's diff shows it.
func (p *Plan) ShownByDiff(a, b Item, opts WaveOptions) (Conflict, bool) {
	conflict, found := provenFootprint(a, opts).conflict(provenFootprint(b, opts), opts)
	if !found || !conflict.FromDiff || a.ID == b.ID {
		return Conflict{}, false
	}
	return conflict, !p.ancestors(a.ID)[b.ID] && !p.ancestors(b.ID)[a.ID]
}
