package onlycopy

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/disposable"
)

// origin says where a file that no commit holds came from. A folder's is made only if that goes for all in it.
type origin int

const (
	written origin = iota // by a person or an agent, for all that is known
	unsure                // it links out of the worktree, or lies among a build's output and is of no kind that builds are known to emit
	made                  // by a tool, which can make it again
)

// isDisposable reports whether deleting a file or a whole folder is known to lose nothing.
func (w *Worktree) isDisposable(name string, ignored bool) bool {
	return w.originOf(name, ignored) == made
}

// mayBeMade is the test for a gate, which must not ask for build output to be committed.
func (w *Worktree) mayBeMade(name string, ignored bool) bool {
	return w.originOf(name, ignored) != written
}

func (w *Worktree) originOf(name string, ignored bool) origin {
	unhidden, _ := w.finder.Untracked(name)
	match := unhidden
	if ignored {
		match, _ = w.finder.Ignored(name)
	}
	info, err := fs.Lstat(w.files, name)
	isOnlyIgnored := match.Kind == "" && ignored
	switch {
	case err != nil:
		return made // it is gone
	case isOnlyIgnored && (isNamed(installFiles, name) || w.isProgram(name)):
		return made
	case !match.Sure:
		return written
	case match.Kind == disposable.OutsideLink && !w.finder.StandsForToolFolder(name, ignored):
		return unsure // no commit should take it, but somebody has chosen where it points
	case match.Root == name && !info.IsDir():
		return w.originOfLoneFile(name)
	case !slices.Contains(scratchFolders, path.Base(match.Root)):
		return made
	}
	// Where a tool lays a folder out, others keep to its top, or to a folder of their own there.
	first, _, isBelowTop := strings.Cut(strings.TrimPrefix(name, match.Root+"/"), "/")
	inSubfolder := isBelowTop || info.IsDir()
	isDeep := name != match.Root && inSubfolder && !slices.Contains(ownFolders, first)
	isDeepFolder := isDeep && info.IsDir()
	isLaidOut := match.Kind != disposable.BuildOutput || unhidden.Sure
	switch {
	case isDeep && isLaidOut:
		return made
	case isDeepFolder && unhidden.Kind != "" && w.isBuilt(match.Root):
		return unsure // so only a removal reads all of it, and no hook does
	}
	return w.originInOutput(match.Root, name, info)
}

// originOfLoneFile judges a file that only its name speaks for.
func (w *Worktree) originOfLoneFile(name string) origin {
	isText := !bytes.Contains(w.start(name), []byte{0})
	if isText && isNamed(binaryOrText, name) {
		return written
	}
	return made
}

// originInOutput judges what lies in a folder such as "build", where people keep notes, data and scripts too.
func (w *Worktree) originInOutput(root, name string, info fs.FileInfo) origin {
	switch {
	case info.IsDir():
		return written
	case !info.Mode().IsRegular(), info.Size() == 0, isNamed(packedFiles, name):
		return made
	case isInEmittedFolder(root, name) && w.isBuilt(root), w.isProgram(name), w.isCopyOfCommitted(name):
		return made
	case w.looksWritten(name):
		return written
	case isNamed(emittedFiles, name) && w.isBuilt(root), w.isGenerated(name):
		return made
	case isNamed(dataFiles, name) && !w.isBuilt(root):
		return written
	case path.Base(root) == "bin" && path.Ext(name) == "":
		return made // a program, as it is no script
	}
	return unsure
}

// isBuilt reports whether a build writes to a folder: it holds what builds emit, and the project or the files themselves tell of one.
func (w *Worktree) isBuilt(root string) bool {
	built, known := w.built[root]
	if known {
		return built
	}
	_, isPlain := w.finder.Untracked(root)
	built = (isPlain || w.isNamedByBuild(root)) && w.holdsOutput(root)
	w.built[root] = built
	return built
}

func (w *Worktree) isNamedByBuild(root string) bool {
	name := regexp.MustCompile(`\b` + regexp.QuoteMeta(path.Base(root)) + `\b`)
	return slices.ContainsFunc(buildFiles, func(file string) bool {
		return name.Match(readSmall(w.files, path.Join(path.Dir(root), file)))
	})
}

func isInEmittedFolder(root, name string) bool {
	folders := strings.Split(path.Dir(strings.TrimPrefix(name, root)), "/")
	return slices.ContainsFunc(folders, func(folder string) bool { return isNamed(emittedFolders, folder) })
}

func (w *Worktree) holdsOutput(root string) (found bool) {
	_ = fs.WalkDir(w.files, root, func(name string, _ fs.DirEntry, _ error) error {
		isEmitted := isNamed(emittedFiles, name) || isInEmittedFolder(root, name)
		found = isEmitted || isNamed(packedFiles, name) || w.isProgram(name)
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// isCopyOfCommitted picks what a build copies as it is, such as a package's modules or a site's images.
func (w *Worktree) isCopyOfCommitted(name string) bool {
	if w.namesakes == nil {
		w.namesakes = map[string][]string{}
		files, _ := w.repo.FilesAt(w.head).List() // with none, the file is kept
		for _, file := range files {
			w.namesakes[path.Base(file.Path)] = append(w.namesakes[path.Base(file.Path)], file.Path)
		}
	}
	originals := w.namesakes[path.Base(name)]
	if len(originals) == 0 {
		return false
	}
	content := readSmall(w.files, name)
	return content != nil && slices.ContainsFunc(originals, func(original string) bool {
		committed, err := fs.ReadFile(w.committed, original)
		return err == nil && bytes.Equal(committed, content)
	})
}

// isProgram picks what a linker wrote, which has any name.
func (w *Worktree) isProgram(name string) bool {
	info, err := fs.Lstat(w.files, name)
	if err != nil || info.Mode()&0o100 == 0 {
		return false
	}
	start := string(w.start(name))
	return slices.ContainsFunc(programMagic, func(magic string) bool { return strings.HasPrefix(start, magic) })
}

// start returns the first bytes of a regular file, or nil.
func (w *Worktree) start(name string) []byte {
	if !w.isFile(name) {
		return nil
	}
	file, err := w.files.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 512)) // what was read will do
	return start
}

// looksWritten picks files of a kind that builds seldom emit.
func (w *Worktree) looksWritten(name string) bool {
	lang, isCode := language.Of(name)
	switch {
	case isCode:
		isBuilt := func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) }
		return !slices.ContainsFunc(lang.Files.BuiltEndings, isBuilt) && !w.isGenerated(name)
	case path.Ext(name) == "" && bytes.HasPrefix(w.start(name), []byte("#!")):
		return true
	}
	return isNamed(writtenFiles, name)
}

// isGenerated goes by a file's head, or by the committed source that it was compiled from.
func (w *Worktree) isGenerated(name string) bool {
	for output, inputs := range compiledFrom {
		stem, fits := strings.CutSuffix(name, output)
		isCommitted := func(input string) bool {
			_, err := fs.Stat(w.committed, stem+input)
			return err == nil
		}
		if fits && slices.ContainsFunc(inputs, isCommitted) {
			return true
		}
	}
	if _, known := language.Of(name); !known {
		return false
	}
	parsed := source.Parse(name, readSmall(w.files, name))
	return parsed != nil && parsed.Generated
}
