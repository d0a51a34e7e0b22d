package ledger

import (
	"path"
	"slices"
	"strings"

	"gitgm/gitops"
)

// Waiver lets a rule's findings at a path pass in one lane, now and later.
type Waiver struct {
	Rule string `json:"rule"`
	// Path is a file, or a folder with a closing slash, the root being "./", or a folder and OwnFiles.
	// It is empty for the findings that have no path.
	Path string `json:"path"`
	Why  string `json:"why"`
	// Also lists further rules that it waives at the path.
	Also []string `json:"also,omitempty"`
	// From, when set, narrows it to the duplicates of code in this file or folder.
	From string `json:"from,omitempty"`
	// Base is set when the lane is the base branch.
	Base bool `json:"base,omitempty"`
}

// EventType is "waiver".
func (Waiver) EventType() string { return "waiver" }

// Covers reports whether the waiver is for this rule's finding at this path. For a duplicate, sources are the files that it repeats.
func (w Waiver) Covers(rule, path string, sources ...string) bool {
	isOfRule := w.Rule == rule || slices.Contains(w.Also, rule)
	isFrom := w.From == "" || slices.ContainsFunc(sources, func(source string) bool { return isAt(source, w.From) })
	return isOfRule && isAt(path, w.Path) && isFrom
}

// Covering finds the first waiver that covers a finding, or -1.
func Covering(waivers []Waiver, rule, path string, sources ...string) int {
	return slices.IndexFunc(waivers, func(w Waiver) bool { return w.Covers(rule, path, sources...) })
}

// OwnFiles follows a folder, to mean its files without those of its subfolders.
const OwnFiles = "/*"

// isAt reports whether a path is a file, or lies in a folder.
func isAt(name, place string) bool {
	if folder, isShallow := strings.CutSuffix(place, OwnFiles); isShallow {
		return name != "" && path.Dir(name) == folder
	}
	return place == name || place == "./" || strings.HasSuffix(place, "/") && strings.HasPrefix(name, place)
}

// Waivers returns the waivers that hold in a lane, newest first.
func (l *Ledger) Waivers(lane *gitops.Lane) ([]Waiver, error) {
	id, err := l.LaneID(lane)
	if lane.OnBase() {
		id = baseID
	}
	if id == "" {
		return nil, err
	}
	return derive(l, "waivers, their rules and sources "+id, queryFor[Waiver](id), func() ([]Waiver, error) {
		found, err := entries[Waiver](l, id)
		var waivers []Waiver
		known := map[[4]string]bool{}
		for _, entry := range slices.Backward(found) {
			key := [4]string{entry.Body.Rule, entry.Body.Path, entry.Body.From, strings.Join(entry.Body.Also, " ")}
			if !known[key] {
				known[key] = true
				waivers = append(waivers, entry.Body)
			}
		}
		return waivers, err
	})
}
