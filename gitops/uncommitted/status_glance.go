package uncommitted

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gitgm/gitops"
)

// lastLook is a large worktree's status without its stat data, which is most of what there is to load.
type lastLook struct {
	Guard   string
	Entries []string
	// Began is when every path was last checked.
	Began time.Time
}

func keepForGlance(r *gitops.Repo, w gitops.Worktree, stamps stamper, seen seenStatus) {
	if len(seen.Stamps)/16 > smallWorktree {
		r.Store.Cache("glance", w.Path).Store(lastLook{seen.Guard, seen.Entries, stamps.began})
	}
}

// glance returns the status as last seen, with the paths in focus up to date. It reports false if only a full look will do.
func glance(r *gitops.Repo, w gitops.Worktree, stamps stamper, guard string, focus []string) ([]string, bool) {
	var last lastLook
	entry := r.Store.Cache("glance", w.Path)
	if focus == nil || guard == "" || !entry.Load(&last) || last.Guard != guard || last.Began.After(stamps.began) {
		return nil, false
	}
	// Seen from that time, whatever has changed since is unsettled. A file that came or went shows in a folder above it.
	stamps.began = last.Began
	changedSince := func(path string) bool { mark, _ := stamps.stamp(path); return mark == unsettled }
	asked := scope{}
	for _, file := range focus {
		if (changedSince(file) || slices.ContainsFunc(gitops.Folders(file), changedSince)) && !isStillEdited(r, w, last.Entries, file) {
			asked[file] = true
		}
	}
	if len(asked) == 0 {
		return last.Entries, true
	}
	// Another worktree gets a full look, which then serves every later glance. This one changes at each edit.
	if config := r.Config(); w.Path != r.Root || len(asked) > maxScope || config.Bool("core.ignorecase") {
		return nil, false
	}
	var err error
	if last.Entries, err = askAgain(r, w, last.Entries, asked); err != nil {
		return nil, false
	}
	entry.Store(last)
	return last.Entries, true
}

// isStillEdited reports whether git would repeat what it last said of a file with unstaged edits, which spares
// asking between one edit of an agent and the next. In any doubt it is false.
func isStillEdited(r *gitops.Repo, w gitops.Worktree, entries []string, file string) bool {
	i := slices.IndexFunc(entries, func(entry string) bool { return strings.HasSuffix(entry, " "+file) && statusPath(entry) == file })
	if i < 0 {
		return false
	}
	was, _ := parseStatusEntry(entries[i])
	if was.State != gitops.Unstaged || was.DiskMode != gitops.ModeFile || was.Index.Mode != gitops.ModeFile {
		return false
	}
	location := filepath.Join(w.Path, file)
	if resolved, err := filepath.EvalSymlinks(location); err != nil || resolved != location {
		return false
	}
	if info, err := os.Lstat(location); err != nil || !info.Mode().IsRegular() || info.Mode()&0o100 != 0 || info.Size() > gitops.MaxHeldFile {
		return false
	}
	content, err := os.ReadFile(location)
	if err != nil {
		return false
	}
	now := gitops.Blob{r.Objects.Hold(content), gitops.ModeFile}
	return now != was.Index && !mayBeConverted(r, w.Path, gitops.Change{Path: file, New: now})
}
