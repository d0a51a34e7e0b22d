package disposable

import (
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// file judges what is no folder, and lies in none that is disposable.
func (f *Finder) file(name string, info fs.FileInfo, ignored bool) Match {
	itself := Match{Root: name, IgnoreLine: IgnoreLine(name), Sure: true}
	base := path.Base(name)
	switch {
	case isStub(name, info):
		itself.Kind = SandboxStub
		return itself
	case !ignored && isFixture(name) && !MatchesAny(cacheFiles, base):
		return Match{}
	case info.Mode()&fs.ModeSymlink != 0 && f.pointsOut(name):
		itself.Kind = OutsideLink
		return itself
	}
	if pattern := matching(cacheFiles, base); pattern != "" {
		return Match{Kind: Cache, Root: name, IgnoreLine: pattern, Sure: true}
	}
	// A backup may be the only copy of what it holds.
	if pattern := matching(backupFiles, base); pattern != "" {
		return Match{Kind: Backup, Root: name, IgnoreLine: strings.ReplaceAll(pattern, "#", `\#`)}
	}
	if pattern := matching(stateFiles, base); pattern != "" {
		return Match{Kind: LocalState, Root: name, IgnoreLine: pattern}
	}
	if pattern := matching(looseObjects, base); pattern != "" && !ignored {
		return Match{Kind: BuildOutput, Root: name, IgnoreLine: pattern}
	}
	if pattern := matching(objectFiles, base); pattern != "" && ignored {
		return Match{Kind: BuildOutput, Root: name, IgnoreLine: pattern, Sure: true}
	}
	return Match{}
}

// isStub recognises the mount points with which a sandbox guards paths that do not exist.
// Inside it they are devices, and outside empty files.
func isStub(name string, info fs.FileInfo) bool {
	if info.Mode()&(fs.ModeDevice|fs.ModeNamedPipe|fs.ModeSocket) != 0 {
		return true
	}
	if !info.Mode().IsRegular() || info.Size() > 0 {
		return false
	}
	base := path.Base(name)
	readOnly := info.Mode()&0o222 == 0
	inAgentSettings := path.Base(path.Dir(name)) == ".claude"
	if readOnly || inAgentSettings {
		return !MatchesAny(meantEmpty, base)
	}
	return slices.Contains(rootStubs, name) || MatchesAny(stubs, base)
}

// pointsOut takes any absolute target for outside, as it is in every other clone.
func (f *Finder) pointsOut(link string) bool {
	target, err := fs.ReadLink(f.files, link)
	if err != nil {
		return false
	}
	if filepath.IsAbs(target) || path.IsAbs(target) {
		return true
	}
	return !fs.ValidPath(path.Join(path.Dir(link), filepath.ToSlash(target)))
}
