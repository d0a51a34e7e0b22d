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

// Conflicts returns the pairs of a batch that are not independent. It goes by
// declared files and diffs alone, since a path in an item's text proves nothing.
func (p *Plan) Conflicts(batch Batch, opts WaveOptions) []Conflict {
	opts.AssumeIndependent = true
	prints := make([]*footprint, len(batch.Items))
	before := make([]map[string]bool, len(batch.Items))
	var conflicts []Conflict
	for i, item := range batch.Items {
		prints[i] = footprintOf(item, opts)
		before[i] = p.ancestors(item.ID)
		if len(item.Files) == 0 {
			prints[i].declared = nil
		}
		limit := len(conflicts) + maxPairs
		for j, other := range batch.Items[:i] {
			conflict, found := prints[j].conflict(prints[i], opts)
			if before[i][other.ID] {
				conflict = Conflict{Reason: Waits, Item: item.ID, Other: other.ID}
				found = true
			} else if before[j][item.ID] {
				conflict = Conflict{Reason: Waits, Item: other.ID, Other: item.ID}
				found = true
			}
			if found && item.ID != other.ID {
				conflicts = append(conflicts, conflict)
				if len(conflicts) == limit {
					break
				}
			}
		}
	}
	return conflicts
}
