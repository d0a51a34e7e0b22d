package merge

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// Conclude commits the half-done merge in the Repo's own worktree, once every conflict is resolved. Until then it
// commits nothing, and returns those that are open. A file counts as resolved when its markers are gone.
// One that never had any, as when one side deleted it, must be staged by whoever decides.
func Conclude(r *gitops.Repo, w gitops.Worktree) (open []Open, err error) {
	merged, err := Merge(r, Request{Ours: w.Head, Theirs: w.Incoming, Store: Repository})
	if err != nil {
		return nil, err
	}
	status, err := r.Status(gitops.StatusRequest{Dir: w.Path})
	if err != nil {
		return nil, err
	}
	var resolved []gitops.Uncommitted
	for _, file := range status.Uncommitted {
		marked, isMarked := markedVersion(r, merged, file.Path)
		if !isMarked {
			if file.State == gitops.Unmerged {
				open = append(open, Open{Path: file.Path})
			}
			continue
		}
		content, err := os.ReadFile(filepath.Join(w.Path, filepath.FromSlash(file.Path)))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if marked.isLeftIn(content) {
			open = append(open, Open{Path: file.Path, HasMarkers: true})
			continue
		}
		resolved = append(resolved, file)
	}
	if len(open) > 0 {
		return open, nil
	}
	if err := r.Index().Add(resolved); err != nil {
		return nil, err
	}
	_, err = r.Git.Run(git.Command{Dir: w.Path, Online: true, Args: []string{"commit", "--quiet", "--no-edit", "--cleanup=strip"}})
	return nil, err
}

// Open is a path whose conflict is not resolved yet.
type Open struct {
	Path       string
	HasMarkers bool
}

// OpenIn lists the conflicts that a merge has just left in a worktree, as [Conclude] would find them.
// The paths are the worktree's: git names a file that it moves aside after the side that it came from.
func OpenIn(r *gitops.Repo, w gitops.Worktree, merged Result) ([]Open, error) {
	status, err := r.Status(gitops.StatusRequest{Dir: w.Path})
	if err != nil {
		return nil, err
	}
	var open []Open
	for _, file := range status.Uncommitted {
		if file.State == gitops.Unmerged {
			_, isMarked := markedVersion(r, merged, file.Path)
			open = append(open, Open{Path: file.Path, HasMarkers: isMarked})
		}
	}
	return open, nil
}

// markerCounts holds how many lines of a text start like each kind of marker.
type markerCounts [4]int

func countMarkers(text []byte) markerCounts {
	var counts markerCounts
	for line := range bytes.Lines(text) {
		for i, marker := range []string{"<<<<<<<", "|||||||", ">>>>>>>"} {
			if bytes.HasPrefix(line, []byte(marker)) {
				counts[i]++
			}
		}
		if string(bytes.TrimRight(line, "\r\n")) == "=======" {
			counts[3]++
		}
	}
	return counts
}

// markedFile is a file in which git wrote markers. It holds how many lines that only look like them a resolution may have.
type markedFile struct{ allowed markerCounts }

// markedVersion reports whether git's merge has markers in a file.
func markedVersion(r *gitops.Repo, merged Result, path string) (markedFile, bool) {
	i := slices.IndexFunc(merged.Conflicts, func(c Conflict) bool {
		return c.Ours.Path == path && c.Theirs.Path == path && c.Ours.IsFile() && c.Theirs.IsFile()
	})
	if i < 0 {
		return markedFile{}, false
	}
	countIn := func(file gitops.File) markerCounts {
		content, _ := r.Objects.ReadBlob(file.ID) // a version that does not exist has no lines
		return countMarkers(content)
	}
	conflict := merged.Conflicts[i]
	base := countIn(conflict.Base)
	ours := countIn(conflict.Ours)
	theirs := countIn(conflict.Theirs)
	var file markedFile
	for kind := range file.allowed {
		file.allowed[kind] = max(ours[kind], theirs[kind], ours[kind]+theirs[kind]-base[kind])
	}
	content, err := r.FilesAt(merged.Tree).Read(path)
	return file, err == nil && file.isLeftIn(content)
}

func (f markedFile) isLeftIn(content []byte) bool {
	for kind, count := range countMarkers(content) {
		if count > f.allowed[kind] {
			return true
		}
	}
	return false
}
