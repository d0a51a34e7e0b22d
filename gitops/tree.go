package gitops

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
)

type treeEntry struct {
	Name string
	Blob
}

// sortName is the name by which git orders a tree.
func (e treeEntry) sortName() string {
	if e.Mode == ModeTree {
		return e.Name + "/"
	}
	return e.Name
}

// EmptyTree is the tree with no files, which git always has.
func (o *Objects) EmptyTree() OID { return o.HashObject("tree", nil) }

// OrEmptyTree lets an unborn branch be compared like any commit.
func (o *Objects) OrEmptyTree(commit OID) OID {
	if commit == "" {
		return o.EmptyTree()
	}
	return commit
}

// readTree lists one level of a tree, or of a commit's tree.
func (o *Objects) readTree(id OID) ([]treeEntry, error) {
	if id == "" {
		return nil, nil
	}
	if entries, ok := o.trees.Load(id); ok {
		return entries.([]treeEntry), nil
	}
	data, err := o.rawTree(id)
	if err != nil {
		return nil, err
	}
	entries, err := parseTree(id, data)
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

func parseTree(id OID, data []byte) ([]treeEntry, error) {
	var entries []treeEntry
	for idLength := len(id) / 2; len(data) > 0; {
		header, rest, _ := bytes.Cut(data, []byte{0})
		mode, name, named := strings.Cut(string(header), " ")
		if !named || len(rest) < idLength {
			return nil, fmt.Errorf("tree %s is damaged", id.Short())
		}
		entries = append(entries, treeEntry{name, ParseBlob(mode, hex.EncodeToString(rest[:idLength]))})
		data = rest[idLength:]
	}
	return entries, nil
}

func encodeTree(entries []treeEntry) []byte {
	slices.SortFunc(entries, func(a, b treeEntry) int { return strings.Compare(a.sortName(), b.sortName()) })
	var data []byte
	for _, entry := range entries {
		data = fmt.Appendf(data, "%o %s\x00", entry.Mode, entry.Name)
		data, _ = hex.AppendDecode(data, []byte(entry.ID)) // an OID is hex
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
		i := slices.IndexFunc(entries, func(e treeEntry) bool { return e.Name == name })
		if i < 0 {
			return Blob{}, err
		}
		at = entries[i].Blob
	}
	return at, nil
}
