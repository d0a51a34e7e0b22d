package saving

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// minCachedSize is the size from which a search costs more than remembering its result.
const minCachedSize = 256 << 10

// maxRenameSources bounds the deleted files that are open at once.
const maxRenameSources = 100

// edit is new content for a file, with the versions that it came from. A new file has none, and a merged one several.
type edit struct {
	path   string
	before []gitops.OID
	// perhaps are the deleted files that a new one may be, under another name.
	perhaps []gitops.OID
	after   gitops.OID
}

// removals are the files that a set of changes deletes, by content and by name. A new file may be one of them, moved.
type removals struct {
	byContent   map[gitops.OID]bool
	byName      map[string]gitops.OID
	byExtension map[string][]gitops.OID
}

func removalsIn(changes []gitops.Change) removals {
	removed := removals{map[gitops.OID]bool{}, map[string]gitops.OID{}, map[string][]gitops.OID{}}
	for _, change := range changes {
		if change.Old.IsFile() && !change.New.Exists() {
			removed.byContent[change.Old.ID] = true
			removed.byName[path.Base(change.Path)] = change.Old.ID
			extension := path.Ext(change.Path)
			removed.byExtension[extension] = append(removed.byExtension[extension], change.Old.ID)
		}
	}
	return removed
}

// editOf returns what must be searched in a change, if it brings any new content.
func (r removals) editOf(change gitops.Change) (edit, bool) {
	e := edit{path: change.Path, after: change.New.ID}
	if change.Old.IsFile() {
		e.before = []gitops.OID{change.Old.ID}
	} else if moved, isMoved := r.byName[path.Base(change.Path)]; isMoved {
		e.before = []gitops.OID{moved}
	} else {
		e.perhaps = r.byExtension[path.Ext(change.Path)]
	}
	return e, change.New.IsFile() && change.New.ID != change.Old.ID && !r.byContent[change.New.ID]
}

// markSecrets searches the work that nothing else keeps out.
func markSecrets(s *gate.Subject, work []Work) {
	removed := removalsIn(s.Lane.SinceHead())
	var searches errgroup.Group
	searches.SetLimit(runtime.GOMAXPROCS(0))
	cleared := s.ClearedIn(s.Lane, "secrets", len(work))
	var unclear []*Work
	var changes []gitops.Change
	for i := range work {
		w := &work[i]
		if w.Cause == NoCause && (w.Forgotten() || !cleared.Has(w.Change)) {
			unclear = append(unclear, w)
			changes = append(changes, w.Change)
		}
	}
	s.Repo.Objects.Prefetch(changes)
	for _, w := range unclear {
		searches.Go(func() error {
			w.Omission = secretIn(s.Repo, *w, removed, cleared)
			return nil
		})
	}
	_ = searches.Wait() // a failure is in its file's omission
	cleared.Save()
	for i := range work {
		if work[i].Cause == LikelySecret && isAllowed(s, work[i].Path) {
			work[i].Omission = Omission{}
		}
	}
}

func secretIn(repo *gitops.Repo, w Work, removed removals, cleared *gate.Cleared) Omission {
	// After "git rm --cached" the user wants the file out of git. When only the index is judged, an untracked file was not read.
	isUnread := w.Change.Path == "" && w.State == gitops.Untracked
	if (w.Forgotten() || isUnread) && secret.IsSecretFile(w.Path) {
		return Omission{Cause: LikelySecret, Why: "a likely secret", Root: w.Path}
	}
	e, hasNews := removed.editOf(w.Change)
	if !hasNews {
		return Omission{}
	}
	found, err := search(repo, e)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Omission{Cause: Unsearchable, Why: "a file that cannot be searched for secrets (" + err.Error() + ")", Root: w.Path}
	}
	// What is found in a new file also depends on the deleted ones that it may be.
	standsAlone := w.Change.Old.IsFile() || len(e.before)+len(e.perhaps) == 0
	if err == nil && found.Kind == "" && standsAlone {
		cleared.Add(w.Change)
	}
	return asSecret(w.Path, found)
}

func asSecret(file string, found secret.Match) Omission {
	if found.Kind == "" {
		return Omission{}
	}
	what := found.Kind
	if found.Line > 0 {
		what += fmt.Sprintf(", on line %d", found.Line)
	}
	return Omission{Cause: LikelySecret, Why: "a likely secret (" + what + ")", Root: file, Line: found.Line}
}

// isAllowed reports whether the user has said, with a reason, that a path holds no secret.
func isAllowed(s *gate.Subject, file string) bool {
	waivers, _ := s.Ledger.Waivers(s.Lane) // the ledger gate reports a failure
	return slices.ContainsFunc(waivers, func(w ledger.Waiver) bool { return w.Covers(SecretRule, file) })
}

// search returns the first likely secret that an edit adds, or the zero match.
func search(repo *gitops.Repo, e edit) (secret.Match, error) {
	size, err := repo.Objects.BlobSize(e.after)
	if err != nil {
		return secret.Match{}, err
	}
	if size < minCachedSize {
		return searchContent(repo, e)
	}
	var found secret.Match
	remembered := repo.Store.Cache("secret-in-file", store.Program(), fmt.Sprint(e))
	if remembered.Load(&found) {
		return found, nil
	}
	found, err = searchContent(repo, e)
	if err == nil {
		remembered.Store(found)
	}
	return found, err
}

// searchContent reads the files that a new one may have come from only if it seems to hold a secret.
func searchContent(repo *gitops.Repo, e edit) (secret.Match, error) {
	found, err := searchSince(repo, e)
	mayBeRenamed := found.Line > 0 && len(e.perhaps) > 0 && len(e.perhaps) <= maxRenameSources
	if err != nil || !mayBeRenamed {
		return found, err
	}
	e.before = slices.Concat(e.before, e.perhaps)
	return searchSince(repo, e)
}

func searchSince(repo *gitops.Repo, e edit) (secret.Match, error) {
	after, err := repo.Objects.OpenContent(e.after)
	if err != nil {
		return secret.Match{}, err
	}
	defer after.Close()
	var before io.Reader
	for _, id := range e.before {
		version, err := repo.Objects.OpenContent(id)
		if err != nil {
			// A partial clone may lack the old version. All of the new one counts then.
			version = io.NopCloser(strings.NewReader(""))
		}
		defer version.Close()
		if before == nil {
			before = version
		} else {
			before = io.MultiReader(before, strings.NewReader("\n"), version)
		}
	}
	found, _, err := secret.Added(e.path, before, after)
	return found, err
}
