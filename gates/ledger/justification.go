package ledger

import (
	"slices"
	"strings"

	"gitgm/gitops"
)

// Justification says why new code had to be written: each of the three cheaper steps, and why it did not serve.
type Justification struct {
	// Path is a file, or a folder with a closing slash.
	Path      string `json:"path"`
	Native    string `json:"native"`
	Library   string `json:"library"`
	Structure string `json:"structure"`
}

// EventType is "justification".
func (Justification) EventType() string { return "justification" }

// Covers reports whether the record is for this file.
func (j Justification) Covers(path string) bool {
	return j.Path == path || strings.HasSuffix(j.Path, "/") && strings.HasPrefix(path, j.Path)
}

// Justifications returns a lane's newest record for each path, by path.
func (l *Ledger) Justifications(lane *gitops.Lane) ([]Justification, error) {
	found, err := Of[Justification](l, lane)
	var records []Justification
	for _, entry := range slices.Backward(found) {
		records = append(records, entry.Body)
	}
	slices.SortStableFunc(records, func(a, b Justification) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(records, func(a, b Justification) bool { return a.Path == b.Path }), err
}
