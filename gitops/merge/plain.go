package merge

import (
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

// maxPlainPaths is the most paths of a plain trial. With more, one merge costs less than their diffs do.
const maxPlainPaths = 32

// plainFile is a text file that both sides edit in place, and that git would merge by its lines alone.
// Each side's diff serves for all of its pairs, so that a crowd of lanes in one file needs no merge for each pair.
type plainFile struct {
	path         string
	base         gitops.Blob
	ours, theirs plainSide
	// isUnion is set if git keeps both sides' lines wherever they meet.
	isUnion bool
}

// plainSide is one side's version, and git's diff from the base to it.
type plainSide struct {
	id    gitops.OID
	hunks []gitops.Hunk
}

// plainFiles gives the files of each trial whose paths are all plain, and nil for any other.
// Whatever fails here is left for git's merge, which reports it.
func plainFiles(r *gitops.Repo, trials []Trial) [][]plainFile {
	files := make([][]plainFile, len(trials))
	if r.Shallow || r.Config().Get("merge.default") != "" || r.Config().Bool("merge.renormalize") {
		return files
	}
	var paths []string
	for i, base := range mergeBases(r, trials) {
		files[i] = trials[i].editedInPlace(base)
		if files[i] != nil {
			paths = append(paths, trials[i].Paths...)
		}
	}
	if len(paths) == 0 {
		return files
	}
	slices.Sort(paths)
	special, err := specialPaths(r, slices.Compact(paths))
	if err != nil {
		return make([][]plainFile, len(trials))
	}
	dropTrialsWith(files, func(f plainFile) bool { return special[f.path] == byOtherMeans })
	for _, ofTrial := range files {
		for i := range ofTrial {
			ofTrial[i].isUnion = special[ofTrial[i].path] == byUnion
		}
	}
	fillHunks(r, files)
	dropTrialsWith(files, func(f plainFile) bool { return len(f.ours.hunks) == 0 || len(f.theirs.hunks) == 0 })
	return files
}

func dropTrialsWith(files [][]plainFile, isNotPlain func(plainFile) bool) {
	for i := range files {
		if slices.ContainsFunc(files[i], isNotPlain) {
			files[i] = nil
		}
	}
}

// editedInPlace is nil unless each path is a file of one mode in both lanes and in their merge base, which is the fork of one.
func (t Trial) editedInPlace(mergeBase gitops.OID) []plainFile {
	if mergeBase == "" || len(t.Paths) > maxPlainPaths {
		return nil
	}
	var files []plainFile
	for _, path := range t.Paths {
		ours := changeSinceFork(t.Lane, path)
		theirs := changeSinceFork(t.Other, path)
		base := ours.Old
		if mergeBase != t.Lane.Fork {
			base = theirs.Old
		}
		if !base.IsFile() || ours.New.Mode != base.Mode || theirs.New.Mode != base.Mode {
			return nil
		}
		files = append(files, plainFile{path: path, base: base, ours: plainSide{id: ours.New.ID}, theirs: plainSide{id: theirs.New.ID}})
	}
	return files
}

// changeSinceFork is zero for a path that the lane has not changed.
func changeSinceFork(lane *gitops.Lane, path string) gitops.Change {
	committed, isCommitted := gitops.ChangeAt(lane.History.Changes, path)
	change, isUncommitted := gitops.ChangeAt(lane.SinceHead(), path)
	if !isUncommitted {
		return committed
	}
	if isCommitted {
		change.Old = committed.Old
	}
	return change
}

// method is how an attribute has git merge a file. It is zero for the usual way.
type method int

const (
	byUnion method = iota + 1
	byOtherMeans
)

// specialPaths picks the paths that an attribute has git merge or mark in another way.
func specialPaths(r *gitops.Repo, paths []string) (map[string]method, error) {
	ownUnion := r.Config().Get("merge.union.driver")
	key := []string{ownUnion}
	for _, path := range paths {
		key = append(key, path, r.AttributeFiles(r.Root, path))
	}
	return store.Cached(r.Store, "special-paths", key, func() (map[string]method, error) {
		asked := "./" + strings.Join(paths, "\x00./") + "\x00"
		out, err := r.Git.Run(git.Command{Args: []string{"check-attr", "-z", "--stdin", "merge", "conflict-marker-size"}, Stdin: []byte(asked)})
		special := map[string]method{}
		for fields := fieldReader(git.Records(out, "\x00")); len(fields) > 0; {
			path := strings.TrimPrefix(fields.next(), "./")
			attribute := fields.next()
			switch value := fields.next(); {
			case attribute == "merge" && value == "union" && ownUnion == "":
				special[path] = byUnion
			case value != "unspecified":
				special[path] = byOtherMeans
			}
		}
		return special, err
	})
}
