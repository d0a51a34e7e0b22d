package gitops

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gitgm/gitops/internal/git"
)

// Mode is the kind of an entry in a tree.
type Mode uint32

// The modes that git records.
const (
	ModeFile       Mode = 0o100644
	ModeExecutable Mode = 0o100755
	ModeSymlink    Mode = 0o120000
	ModeSubmodule  Mode = 0o160000
	ModeTree       Mode = 0o040000
)

func ParseMode(octal string) Mode {
	mode, _ := strconv.ParseUint(octal, 8, 32)
	return Mode(mode)
}

// Blob is what stands at a path. The zero Blob means that nothing does.
type Blob struct {
	ID   OID
	Mode Mode
}

// Exists reports whether anything stands at the path.
func (b Blob) Exists() bool { return b.Mode != 0 }

// IsFile reports whether it is a regular file, and so neither a link nor a submodule.
func (b Blob) IsFile() bool { return b.Mode&0o170000 == 0o100000 }

func ParseBlob(mode, id string) Blob {
	if ParseMode(mode) == 0 {
		return Blob{}
	}
	return Blob{ID: OID(id), Mode: ParseMode(mode)}
}

// File is a path and what stands there.
type File struct {
	Path string
	Blob
}

type TreeEntry struct {
	Name string
	Blob
}

// sortName is the name by which git orders a tree.
func (e TreeEntry) sortName() string {
	if e.Mode == ModeTree {
		return e.Name + "/"
	}
	return e.Name
}

func (o *Objects) EmptyTree() OID { return o.HashObject("tree", nil) }

// OrEmptyTree lets an unborn branch be compared like any commit.
func (o *Objects) OrEmptyTree(commit OID) OID {
	if commit == "" {
		return o.EmptyTree()
	}
	return commit
}

// readTree lists one level of a tree, or of a commit's tree.
func (o *Objects) readTree(id OID) ([]TreeEntry, error) {
	if id == "" {
		return nil, nil
	}
	if entries, ok := o.trees.Load(id); ok {
		return entries.([]TreeEntry), nil
	}
	data, err := o.rawTree(id)
	if err != nil {
		return nil, err
	}
	entries, err := ParseTree(id, data)
	if err == nil {
		o.trees.Store(id, entries)
	}
	return entries, err
}

// rawTree returns a tree, or a commit's tree, as git stores it.
func (o *Objects) rawTree(id OID) ([]byte, error) {
	found, inScratch := o.scratch.find(id, true)
	if !inScratch {
		return o.reader.ask(o, "contents", string(id)+"^{tree}").contentOrError()
	}
	if found.kind == "commit" && found.err == nil {
		firstLine, _, _ := bytes.Cut(found.content, []byte("\n"))
		return o.rawTree(OID(bytes.TrimPrefix(firstLine, []byte("tree "))))
	}
	return found.contentOrError()
}

func ParseTree(id OID, data []byte) ([]TreeEntry, error) {
	var entries []TreeEntry
	for idLength := len(id) / 2; len(data) > 0; {
		header, rest, _ := bytes.Cut(data, []byte{0})
		mode, name, named := strings.Cut(string(header), " ")
		if !named || len(rest) < idLength {
			return nil, fmt.Errorf("tree %s is damaged", id.Short())
		}
		entries = append(entries, TreeEntry{name, ParseBlob(mode, hex.EncodeToString(rest[:idLength]))})
		data = rest[idLength:]
	}
	return entries, nil
}

func encodeTree(entries []TreeEntry) []byte {
	slices.SortFunc(entries, func(a, b TreeEntry) int { return strings.Compare(a.sortName(), b.sortName()) })
	var data []byte
	for _, entry := range entries {
		data = fmt.Appendf(data, "%o %s\x00", entry.Mode, entry.Name)
		data, _ = hex.AppendDecode(data, []byte(entry.ID))
	}
	return data
}

// entryAt returns the file or folder at a path of a commit or tree.
func (o *Objects) entryAt(commit OID, path string) (Blob, error) {
	at := Blob{ID: commit, Mode: ModeTree}
	for name := range strings.SplitSeq(path, "/") {
		if at.Mode != ModeTree {
			return Blob{}, nil
		}
		entries, err := o.readTree(at.ID)
		i := slices.IndexFunc(entries, func(e TreeEntry) bool { return e.Name == name })
		if i < 0 {
			return Blob{}, err
		}
		at = entries[i].Blob
	}
	return at, nil
}

// listTree returns every file of a commit or tree, in git's order.
func (o *Objects) listTree(commit OID) ([]File, error) {
	out, err := o.git.Run(git.Command{Env: o.scratchEnvIfUsed(), Args: []string{"ls-tree", "-r", "-z", "--full-tree", string(o.OrEmptyTree(commit))}})
	entries := git.Records(out, "\x00")
	files := make([]File, len(entries))
	for i, entry := range entries {
		facts, path, _ := strings.Cut(entry, "\t")
		mode, rest, _ := strings.Cut(facts, " ")
		_, id, _ := strings.Cut(rest, " ")
		files[i] = File{path, ParseBlob(mode, id)}
	}
	return files, err
}
