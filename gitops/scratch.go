package gitops

import (
	"bufio"
	"bytes"
	"compress/zlib"
	"crypto/sha1"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gitgm/gitops/internal/git"
)

// scratchStore is a temporary object folder that borrows the repository's
// objects. Trial merges write here, so a check leaves nothing behind: no
// garbage, and no copy of a file that its owner never meant to commit.
type scratchStore struct {
	mu         sync.Mutex
	dir        string
	compressor *zlib.Writer
}

// ScratchEnv makes git write its objects to the scratch store.
func (o *Objects) ScratchEnv() ([]string, error) {
	s := &o.scratch
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dir == "" {
		dir, err := os.MkdirTemp("", "git-gm-objects-")
		if err != nil {
			return nil, err
		}
		s.dir = dir
	}
	return o.scratchEnv(), nil
}

// quotePath spells a path for the places where git takes C-style quoting.
func quotePath(path string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`).Replace(path) + `"`
}

func (s *scratchStore) file(id OID) string {
	return filepath.Join(s.dir, string(id[:2]), string(id[2:]))
}

func (s *scratchStore) remove() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dir != "" {
		_ = os.RemoveAll(s.dir) // the system clears its temporary folder in time
		s.dir = ""
	}
}

// find reads a loose object, if the scratch store has it.
func (s *scratchStore) find(id OID, withContent bool) (object, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.dir == "" || len(id) < 2*sha1.Size {
		return object{}, false
	}
	file, err := os.Open(s.file(id))
	if err != nil {
		return object{}, false
	}
	defer file.Close()
	unpacked, err := zlib.NewReader(file)
	if err != nil {
		return object{err: err}, true
	}
	data := bufio.NewReader(unpacked)
	header, err := data.ReadString(0)
	if err != nil {
		return object{err: err}, true
	}
	var found object
	_, found.err = fmt.Sscanf(header, "%s %d", &found.kind, &found.size)
	if withContent && found.err == nil {
		found.content, found.err = io.ReadAll(data)
	}
	return found, true
}

// scratchEnvIfUsed lets a git that only reads see the scratch store too.
func (o *Objects) scratchEnvIfUsed() []string {
	o.scratch.mu.Lock()
	defer o.scratch.mu.Unlock()
	return o.scratchEnv()
}

// scratchEnv is nil until the store is made. The caller holds its lock.
func (o *Objects) scratchEnv() []string {
	if o.scratch.dir == "" {
		return nil
	}
	return []string{
		"GIT_OBJECT_DIRECTORY=" + o.scratch.dir,
		"GIT_ALTERNATE_OBJECT_DIRECTORIES=" + quotePath(filepath.Join(o.git.CommonDir, "objects")),
	}
}

// storeScratch writes one loose object, uncompressed since it lives for milliseconds.
func (o *Objects) storeScratch(kind string, content []byte) (OID, error) {
	if _, err := o.ScratchEnv(); err != nil {
		return "", err
	}
	id := o.HashObject(kind, content)
	s := &o.scratch
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := os.Stat(s.file(id)); err == nil {
		return id, nil
	}
	var packed bytes.Buffer
	if s.compressor == nil {
		s.compressor, _ = zlib.NewWriterLevel(nil, zlib.NoCompression) // only a bad level fails
	}
	s.compressor.Reset(&packed)
	fmt.Fprintf(s.compressor, "%s %d\x00%s", kind, len(content), content)
	if err := s.compressor.Close(); err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(s.file(id)), 0o700); err != nil {
		return "", err
	}
	return id, os.WriteFile(s.file(id), packed.Bytes(), 0o600)
}

// StoreFromDisk has git store files in the scratch store, through their filters.
func (o *Objects) StoreFromDisk(worktree string, paths []string) ([]OID, error) {
	env, err := o.ScratchEnv()
	if err != nil {
		return nil, err
	}
	quoted := make([]string, len(paths))
	for i, path := range paths {
		quoted[i] = quotePath(path)
	}
	out, err := o.git.Run(git.Command{Dir: worktree, Env: env, Stdin: git.Lines(quoted),
		Args: []string{"-c", "core.safecrlf=false", "hash-object", "-w", "--stdin-paths"}})
	return git.Values[OID](out), err
}

// ScratchCommit returns a commit of the lane as it is now. Of the files that
// were too large to hold, it takes only those at the wanted paths.
func (o *Objects) ScratchCommit(lane *Lane, wanted []string) (OID, error) {
	if len(lane.SinceHead()) == 0 && lane.Head != "" {
		return lane.Head, nil
	}
	var changes []Change
	for _, change := range lane.SinceHead() {
		var err error
		if content, held := o.Held(change.New.ID); held {
			_, err = o.storeScratch("blob", content)
		} else if file, unread := o.unread.Load(change.New.ID); unread {
			if !slices.Contains(wanted, change.Path) {
				continue
			}
			var ids []OID
			ids, err = o.StoreFromDisk(file.(diskFile).worktree, []string{change.Path})
			if err == nil {
				change.New.ID = ids[0]
			}
		}
		if err != nil {
			return "", err
		}
		changes = append(changes, change)
	}
	tree, err := o.EditTree(lane.Head, changes, o.storeScratch)
	if err != nil {
		return "", err
	}
	return o.StoreScratchCommit(o.OrEmptyTree(tree), lane.Head, lane.Worktree.Incoming)
}

// StoreScratchCommit writes a commit to the scratch store. An empty parent is left out.
func (o *Objects) StoreScratchCommit(tree OID, parents ...OID) (OID, error) {
	commit := fmt.Appendf(nil, "tree %s\n", tree)
	for _, parent := range parents {
		if parent != "" {
			commit = fmt.Appendf(commit, "parent %s\n", parent)
		}
	}
	// A date in the future keeps git's search for a merge base in order.
	const signature = "git gm <> 4102444800 +0000"
	return o.storeScratch("commit", fmt.Appendf(commit, "author %s\ncommitter %[1]s\n\ntrial\n", signature))
}
