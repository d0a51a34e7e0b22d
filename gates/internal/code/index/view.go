package index

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"sync"

	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
)

// view is the part of the segments that one lane sees. Each blob counts once, in the first
// segment that has it, so no answer depends on how the blobs are spread over segments.
type view struct {
	lane     *gitops.Lane
	segments []*segment // a tree, then parts
	layers   map[*segment]*layer
	// replaced are the paths at which the lane does not hold what the tree does.
	replaced  map[string]bool
	own       map[location][]string // the lane's files beyond the tree's
	elsewhere map[ref][]otherPlace
	lacking   error
	// marked are the folders, with a closing slash, whose attributes may call a file generated or vendored.
	marked []string

	functions   int
	frequencies sync.Map
	shown       sync.Map // the places of a ref
}

// ref is a function in a segment.
type ref struct {
	segment  *segment
	function int
}

// otherPlace is a place in another lane, or at the base's tip.
type otherPlace struct {
	path string
	lane *gitops.Lane
}

// layer says which functions of a segment are in view.
type layer struct {
	live []bool
	dead []span
}

// newView indexes what the store lacks, and picks the functions that the lane sees.
func (x *Index) newView(others []otherLane) (*view, error) {
	s := x.store
	lane := x.lane
	tree, err := s.treeNear(cmp.Or(lane.Base.ID, lane.Head))
	if err != nil {
		return nil, err
	}
	differences, err := s.repo.Diff(tree.commit(), lane.Head)
	if err != nil {
		return nil, err
	}
	v := &view{lane: lane, layers: map[*segment]*layer{}, elsewhere: map[ref][]otherPlace{}}
	changes := slices.Concat(differences, lane.SinceHead())
	v.replaced = make(map[string]bool, len(changes))
	v.own = make(map[location][]string, len(changes))
	files := v.replace(tree.unread(), changes)
	v.marked = s.markedFolders(files)
	own := slices.DeleteFunc(files, func(file gitops.File) bool {
		return !indexed(file) || x.filter.IsManaged(lane, gitops.Change{Path: file.Path, New: file.Blob})
	})
	var shared []gitops.Change
	if len(others) > 0 {
		shared = changedToo(lane.SinceFork(), others)
	}
	needed := slices.Concat(own, versions(x.unmanaged(lane, shared)))
	for _, r := range others {
		needed = append(needed, versions(r.changes)...)
	}
	lacking, err := s.ensureIndexed(tree, needed)
	if err != nil {
		return nil, err
	}
	v.lacking = x.missingFiles(lacking, own)
	v.segments = slices.Concat(tree, s.named(partPrefix))
	for _, seg := range v.segments {
		v.layers[seg] = &layer{live: make([]bool, seg.functions)}
	}
	v.showTree(tree, changes)
	for _, file := range own {
		if at, found := locate(v.segments, keyOf(file)); found {
			v.own[at] = append(v.own[at], file.Path)
			v.set(at, true)
		}
	}
	v.showOthers(others, versions(shared))
	v.countLive()
	return v, nil
}

// versions lists both sides of the changes, as far as they are indexed.
func versions(changes []gitops.Change) []gitops.File {
	var files []gitops.File
	for _, change := range changes {
		files = append(files, gitops.File{Path: change.Path, Blob: change.Old}, gitops.File{Path: change.Path, Blob: change.New})
	}
	return slices.DeleteFunc(files, func(file gitops.File) bool { return !indexed(file) })
}

// unmanaged picks the changes to source files that no tool keeps.
func (x *Index) unmanaged(lane *gitops.Lane, changes []gitops.Change) []gitops.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change gitops.Change) bool {
		return !source.MayHoldCode(change.Path) || x.filter.IsManaged(lane, change)
	})
}

// replace applies changes in turn, and returns the lane's files that the tree does not show.
func (v *view) replace(unread []gitops.File, changes []gitops.Change) []gitops.File {
	files := make([]gitops.File, 0, len(changes))
	for _, change := range slices.Backward(changes) {
		if file := (gitops.File{Path: change.Path, Blob: change.New}); !v.replaced[file.Path] && file.IsFile() {
			files = append(files, file)
		}
		v.replaced[change.Path] = true
	}
	return append(files, slices.DeleteFunc(unread, func(file gitops.File) bool { return v.replaced[file.Path] })...)
}

func isAttributes(file gitops.File) bool {
	return file.IsFile() && path.Base(file.Path) == ".gitattributes"
}

// markedFolders spares most searches a walk through git's trees for each function found.
func (s *Store) markedFolders(files []gitops.File) []string {
	var folders []string
	for _, file := range files {
		if !isAttributes(file) {
			continue
		}
		if content, _ := s.repo.Objects.ReadBlob(file.ID); bytes.Contains(content, []byte("linguist-")) { // what cannot be read marks nothing
			folder, _ := path.Split(file.Path)
			folders = append(folders, folder)
		}
	}
	return folders
}

// missingFiles says what could not be searched, or returns nil.
func (x *Index) missingFiles(lacking, own []gitops.File) error {
	ownIDs := map[string]gitops.OID{}
	for _, file := range own {
		ownIDs[file.Path] = file.ID
	}
	missing := &MissingFiles{}
	for _, file := range lacking {
		if x.filter.Ignores(file.Path) {
			continue
		}
		missing.Paths = append(missing.Paths, file.Path)
		missing.AnyOwn = missing.AnyOwn || ownIDs[file.Path] == file.ID
	}
	if len(missing.Paths) == 0 {
		return nil
	}
	slices.Sort(missing.Paths)
	missing.Paths = slices.Compact(missing.Paths)
	return missing
}

func (v *view) set(at location, live bool) {
	all := at.segment.functionsOf(at.blob)
	for i, flags := all.from, v.layers[at.segment].live; i < all.to; i++ {
		flags[i] = live
	}
}

// showTree shows all of the tree but those of the changed blobs that stand nowhere else.
func (v *view) showTree(tree tree, changes []gitops.Change) {
	for _, shard := range tree {
		for i, live := 0, v.layers[shard].live; i < len(live); i++ {
			live[i] = true
		}
	}
	for _, change := range changes {
		// The first change to a path starts from what the tree has there.
		file := gitops.File{Path: change.Path, Blob: change.Old}
		if !indexed(file) {
			continue
		}
		if at, found := locate(tree, keyOf(file)); found && len(v.treePaths(at)) == 0 {
			v.set(at, false)
		}
	}
}

func (v *view) treePaths(at location) []string {
	_, paths := at.segment.filesOf(at.blob)
	return slices.DeleteFunc(paths, func(path string) bool { return v.replaced[path] })
}

func (v *view) countLive() {
	for _, l := range v.layers {
		for i, live := range l.live {
			switch last := len(l.dead) - 1; {
			case live:
				v.functions++
			case last >= 0 && l.dead[last].to == i:
				l.dead[last].to++
			default:
				l.dead = append(l.dead, span{i, i + 1})
			}
		}
	}
}

// frequency counts the functions in view that have a term.
func (v *view) frequency(term string) int {
	if known, ok := v.frequencies.Load(term); ok {
		return known.(int)
	}
	count := 0
	for seg, l := range v.layers {
		list := seg.postingsOf(hashOf(term))
		const searchCost = 64 // postings that are read in the time of two binary searches
		if length := list.to - list.from; length > searchCost*len(l.dead) {
			count += length
			for _, dead := range l.dead {
				count -= list.before(dead.to) - list.before(dead.from)
			}
			continue
		}
		list.each(func(function int, _ uint8) {
			if l.live[function] {
				count++
			}
		})
	}
	v.frequencies.Store(term, count)
	return count
}
