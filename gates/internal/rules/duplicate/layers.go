package duplicate

import (
	"cmp"
	"path"
	"slices"

	"gitgm/gates/internal/code/reach"
	"gitgm/gates/ledger"
	"gitgm/gitops"
)

// A layer has at least layerSize functions, of which layerCore are copies or have kept their names.
const (
	layerSize = 3
	layerCore = 2
)

// layer is several functions that were ported from one place to another.
type layer []ported

// ported is a new function and what ties it to the layer's source.
type ported struct {
	*repeat
	origin
}

// layerKey is the same for the functions of one layer.
type layerKey struct {
	// to and from are files or folders.
	to, from string
	lane     *gitops.Lane
	// waiver is the index of the one that covers the function, or -1. A finding is waived whole or not at all.
	waiver int
}

// layerKeyOf pairs two folders, less the subfolders that they have alike. Within one folder
// it pairs the new file instead, since the rest of that folder is no part of a layer.
func layerKeyOf(to, from string) layerKey {
	key := layerKey{to: path.Dir(to), from: path.Dir(from)}
	if key.to == key.from {
		key.to = to
		return key
	}
	for path.Base(key.to) == path.Base(key.from) && path.Dir(key.to) != "." && path.Dir(key.from) != "." {
		key.to = path.Dir(key.to)
		key.from = path.Dir(key.from)
	}
	return key
}

// layersIn gathers repeats into layers, the largest first, and returns those that are in none.
func (q *search) layersIn(repeats []*repeat) (layers []layer, rest []*repeat) {
	if len(repeats) < layerSize {
		return nil, repeats
	}
	candidates := q.candidateLayers(repeats)
	slices.SortStableFunc(candidates, func(a, b layer) int { return cmp.Or(b.count(ported.isPlain)-a.count(ported.isPlain), len(b)-len(a)) })
	isTaken := map[*repeat]bool{}
	for _, l := range candidates {
		l = slices.DeleteFunc(l, func(p ported) bool { return isTaken[p.repeat] })
		if len(l) < layerSize || l.count(ported.isPlain) < layerCore {
			continue
		}
		layers = append(layers, l)
		for _, p := range l {
			isTaken[p.repeat] = true
		}
	}
	return layers, slices.DeleteFunc(slices.Clone(repeats), func(r *repeat) bool { return isTaken[r] })
}

// candidateLayers puts each function in every layer that one of its twins suggests.
func (q *search) candidateLayers(repeats []*repeat) []layer {
	waivers, _ := q.Ledger.Waivers(q.Lane) // the ledger gate reports a failure
	var layers []layer
	position := map[layerKey]int{}
	for _, r := range repeats {
		waiver := q.verdict(r).WaiverAmong(waivers)
		for _, from := range r.origins {
			if from.path == r.fn.Path && from.lane == nil {
				continue
			}
			key := layerKeyOf(r.fn.Path, from.path)
			key.lane = from.lane
			key.waiver = waiver
			at, isKnown := position[key]
			if !isKnown {
				at = len(layers)
				position[key] = at
				layers = append(layers, nil)
			}
			if l := layers[at]; len(l) == 0 || l[len(l)-1].repeat != r {
				layers[at] = append(l, ported{r, from})
			}
		}
	}
	return layers
}

func (p ported) isCopy() bool { return p.through.isCopy() }

// isPlain reports whether a function is plainly a port, whatever else the change holds.
func (p ported) isPlain() bool {
	isRewrite := p.through.likeness == rewrite && p.isDirect()
	return p.isCopy() || isRewrite && haveOneName(p.fn.Name, p.through.Name)
}

func (l layer) count(is func(ported) bool) int {
	count := 0
	for _, p := range l {
		if is(p) {
			count++
		}
	}
	return count
}

// files lists the layer's new files, and those of its source.
func (l layer) files() (to, from []string) {
	for _, p := range l {
		to = append(to, p.fn.Path)
		from = append(from, p.path)
	}
	return to, from
}

// placeOf is the one file among some, or else the folder that holds them all.
func placeOf(files []string) string {
	if slices.Min(files) == slices.Max(files) {
		return files[0]
	}
	return reach.CommonFolder(files...) + "/"
}

// scope gives the places for the layer's waiver. They are folders, so that it holds for the files that
// later commits port, unless a folder would take in unrelated code: the root, or one that holds the originals too.
func (l layer) scope() (to, from string) {
	newFiles, oldFiles := l.files()
	newFolder := reach.CommonFolder(newFiles...)
	oldFolder := reach.CommonFolder(oldFiles...)
	to = newFolder + "/"
	from = oldFolder + "/"
	if reach.CommonFolder(slices.Concat(newFiles, oldFiles)...) == newFolder {
		to = narrowPlaceOf(newFiles)
	}
	if oldFolder == "." || oldFolder == newFolder {
		from = narrowPlaceOf(oldFiles)
	}
	return to, from
}

// narrowPlaceOf is placeOf without the subfolders, where none of the files lies in one.
func narrowPlaceOf(files []string) string {
	folder := reach.CommonFolder(files...)
	isOneFile := slices.Min(files) == slices.Max(files)
	isNested := slices.ContainsFunc(files, func(file string) bool { return path.Dir(file) != folder })
	if isOneFile || isNested {
		return placeOf(files)
	}
	return folder + ledger.OwnFiles
}
