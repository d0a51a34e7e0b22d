package undone

import (
	"maps"
	"slices"
	"strconv"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

const (
	// recentCommits is how far back the base is read at first. What is older is old code, which anyone may remove.
	recentCommits = 100
	// mostCommits is how far back it is read for a lane that undoes the oldest of those too.
	mostCommits = 2000
	// mostFiles in one commit make it an import or a mass edit. It ends the history, to keep that quick to load.
	mostFiles = 5000
)

// landing is one commit that the base has stood on, with all that it changed there. For a merge, that is what it brought in.
type landing struct {
	Commit  gitops.Commit
	Changes []gitops.Change
}

// history is the base's last landings, newest first. A landing's place in it is its age.
type history []landing

// version is what stood at a path before the landing of some age changed it.
type version struct {
	Age  int
	Blob gitops.Blob
}

type historyKey struct {
	tip   gitops.OID
	limit int
}

func readHistory(s *gate.Inputs, tip gitops.OID, limit int) (history, error) {
	return gate.Shared(s, historyKey{tip, limit}, func() (history, error) {
		key := []string{string(tip), strconv.Itoa(limit), strconv.FormatBool(s.Repo.Shallow)}
		return store.Cached(s.Repo.Store, "landings", key, func() (history, error) { return listLandings(s.Repo, tip, limit) })
	})
}

func listLandings(repo *gitops.Repo, tip gitops.OID, limit int) (history, error) {
	commits, err := repo.RevList(gitops.RevListRequest{Heads: []gitops.OID{tip}, FirstParent: true, Limit: limit})
	if err != nil {
		return nil, err
	}
	var spans []gitops.Span
	for _, commit := range commits {
		// Nothing is known before the first commit, or before the last of a shallow clone.
		if len(commit.Parents) > 0 {
			spans = append(spans, gitops.Span{From: commit.Parents[0], To: commit.ID})
		}
	}
	diffs, err := repo.DiffEach(spans)
	var landings history
	for i, changes := range diffs {
		if len(changes) > mostFiles {
			break
		}
		landings = append(landings, landing{Commit: commits[i], Changes: changes})
	}
	return landings, err
}

// versions lists the earlier contents of a path, newest first.
func (h history) versions(path string) []version {
	var versions []version
	for age, landed := range h {
		change, found := gitops.ChangeAt(landed.Changes, path)
		if found && change.Old.ID != change.New.ID {
			versions = append(versions, version{Age: age, Blob: change.Old})
		}
	}
	return versions
}

// before is the commit that the base stood on before the landing of some age.
func (h history) before(age int) gitops.OID { return h[age].Commit.Parents[0] }

// since is the net effect of the landing of some age and all later ones.
func (h history) since(age int) []gitops.Change {
	byPath := map[string]gitops.Change{}
	for _, landed := range h[:age+1] {
		for _, change := range landed.Changes {
			if later, isChangedLater := byPath[change.Path]; isChangedLater {
				change.New = later.New
			}
			byPath[change.Path] = change
		}
	}
	maps.DeleteFunc(byPath, func(_ string, change gitops.Change) bool { return change.Old == change.New })
	return gitops.SortChanges(slices.Collect(maps.Values(byPath)))
}
