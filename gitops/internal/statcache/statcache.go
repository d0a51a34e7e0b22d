// Package statcache answers "git status" from git's last answer, and asks git again only about
// the paths whose stat data has changed. Stat calls alone cost a fraction of "git status", which
// also reads the index and every folder, and rereads all files of a worktree that is new.
package statcache

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// maxScope is how many changed paths are worth naming to git, rather than asking about everything.
const maxScope = 200

// Request asks for the status of a worktree.
type Request struct {
	Worktree gitops.Worktree
	// Now is the clock that the files' times are held against.
	Now func() time.Time
	// Ignored asks for the ignored paths. Without it they may be left out.
	Ignored bool
	// Focus, when not nil, asks for a partial status: only these paths must be current, and the rest may be as last seen.
	Focus []string
	// IsStillUnstaged, which Focus needs, reports whether a file is sure to have the status that it last had.
	IsStillUnstaged func(last gitops.Uncommitted) bool
}

// cache serves one Request.
type cache struct {
	Request
	repo    *gitops.Repo
	config  gitops.Config
	stamper stamper
	// guard sums up what a status depends on outside the worktree. It is empty while any of that is unsettled.
	guard string
}

// Status returns what "git status" would say now.
func Status(r *gitops.Repo, req Request) (gitops.Status, error) {
	c := cache{Request: req, repo: r, config: r.Config()}
	c.begin()
	var canStat bool
	c.stamper, canStat = newStamper(req.Worktree.Path, req.Now())
	if canStat {
		defer c.stamper.close()
	}
	// With a file system monitor, git is faster by itself.
	if !canStat || c.config.Bool("core.fsmonitor") || c.usesOtherIndex() {
		return r.Status(gitops.StatusRequest{Dir: req.Worktree.Path, Ignored: req.Ignored})
	}
	c.guard = c.readGuard()
	if status, ok := c.partial(); ok {
		return status, nil
	}
	return c.full()
}

// usesOtherIndex reports whether a commit in progress has named a temporary index.
func (c *cache) usesOtherIndex() bool {
	isOther := func(setting string) bool {
		index, named := strings.CutPrefix(setting, "GIT_INDEX_FILE=")
		return named && index != filepath.Join(c.Worktree.GitDir, "index")
	}
	return c.Worktree.Path == c.repo.Root && slices.ContainsFunc(c.repo.Git.OwnEnv, isOther)
}

func (c *cache) readGuard() string {
	own := c.Worktree.GitDir
	common := c.repo.CommonDir
	guard := string(c.Worktree.Head) + c.config.Digest("core", "status", "diff", "submodule", "filter", "index", "sparse")
	for _, file := range []string{
		filepath.Join(own, "index"),
		filepath.Join(own, "config.worktree"),
		filepath.Join(own, "info", "sparse-checkout"),
		filepath.Join(common, "info", "exclude"),
		filepath.Join(common, "info", "attributes"),
		c.config.PersonalFile("core.excludesfile", "ignore"),
		c.config.PersonalFile("core.attributesfile", "attributes"),
	} {
		mark, _ := c.stamper.stamp(file)
		if target, err := filepath.EvalSymlinks(file); mark != absent && err == nil {
			mark, _ = c.stamper.stamp(target)
		}
		if mark == unsettled {
			return ""
		}
		guard += fmt.Sprint(" ", mark)
	}
	return guard
}

// fullRecord is git's last answer for a worktree, with the stat data that it holds for.
type fullRecord struct {
	Guard   string
	Status  gitops.Status
	Watched packed
}

func (c *cache) entry(kind string) store.CacheEntry {
	return c.repo.Store.Cache("status", c.Worktree.Path, kind)
}

// full checks every path of the worktree, and brings the record up to date.
func (c *cache) full() (gitops.Status, error) {
	worktrees, err := c.repo.Worktrees()
	if err != nil {
		return gitops.Status{}, err
	}
	var record fullRecord
	if !c.entry("full").Load(&record) {
		record = fullRecord{}
	}
	watcher := watcher{stamper: c.stamper, root: c.Worktree.Path, worktrees: worktrees}
	watched := record.Watched.unpack()
	changed, renewed := watcher.changes(watched)
	trusted := c.guard != "" && c.guard == record.Guard
	if trusted && len(changed) == 0 && !renewed {
		if c.Focus != nil {
			c.savePartial(record)
		}
		c.note(record)
		return record.Status, nil
	}

	asked := everything
	if trusted && c.canName(changed) {
		asked = c.withoutResaved(record.Status, changed)
	}
	last := record.Status
	record.Status, err = c.askAgain(last, asked)
	if err != nil {
		return gitops.Status{}, err
	}
	// What git ignores is not watched, so a change in that calls for a new walk of all.
	if len(watched) == 0 || !maps.Equal(ignoredOutside(last, changed), ignoredOutside(record.Status, changed)) {
		changed = everything
	}
	record.Guard = c.guard
	record.Watched = pack(watcher.rewalk(watched, changed, ignoredOutside(record.Status, nil)))
	c.entry("full").Store(record)
	c.savePartial(record)
	c.note(record)
	return record.Status, nil
}

// withoutResaved leaves out the files that were only saved again, of which git would say what it last did.
func (c *cache) withoutResaved(last gitops.Status, changed scope) scope {
	asked := maps.Clone(changed)
	maps.DeleteFunc(asked, func(file string, _ bool) bool {
		status, _ := gitops.UncommittedAt(last.Uncommitted, file)
		if status.State == gitops.Untracked {
			info, err := os.Lstat(filepath.Join(c.Worktree.Path, file))
			return err == nil && info.Mode().IsRegular()
		}
		return c.IsStillUnstaged != nil && c.isAsBefore(last, file)
	})
	return asked
}

// canName reports whether git can be asked about just these paths.
// Where case is folded, a name on disk may not be the name that git knows.
func (c *cache) canName(paths scope) bool {
	return len(paths) == 0 || len(paths) <= maxScope && !c.config.Bool("core.ignorecase")
}

// askAgain replaces the part of a status that is within a scope by what git says now.
func (c *cache) askAgain(last gitops.Status, asked scope) (gitops.Status, error) {
	if len(asked) == 0 {
		return last, nil
	}
	req := gitops.StatusRequest{Dir: c.Worktree.Path, Ignored: true}
	if !asked["."] {
		req.Paths = asked.outermost()
	}
	fresh, err := c.repo.Status(req)
	if err != nil {
		return gitops.Status{}, err
	}
	status := gitops.Status{
		Uncommitted: splice(last.Uncommitted, fresh.Uncommitted, func(file gitops.Uncommitted) bool { return asked.covers(file.Path) }),
		Ignored:     splice(last.Ignored, fresh.Ignored, asked.covers),
	}
	slices.SortFunc(status.Uncommitted, func(a, b gitops.Uncommitted) int { return strings.Compare(a.Path, b.Path) })
	return status, nil
}

// splice takes the values that were asked about from fresh, and the others from last.
func splice[T any](last, fresh []T, wasAsked func(T) bool) []T {
	var spliced []T
	for _, value := range last {
		if !wasAsked(value) {
			spliced = append(spliced, value)
		}
	}
	for _, value := range fresh {
		if wasAsked(value) {
			spliced = append(spliced, value)
		}
	}
	return spliced
}

// ignoredOutside returns the ignored paths of a status, but for those within a scope.
func ignoredOutside(status gitops.Status, except scope) scope {
	ignored := scope{}
	for _, path := range status.Ignored {
		if !except.covers(path) {
			ignored[path] = true
		}
	}
	return ignored
}
