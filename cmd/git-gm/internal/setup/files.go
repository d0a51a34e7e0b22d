package setup

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gitgm/gitops/store"
)

// part is git gm's share of a file that may be the user's too.
type part interface {
	// addTo returns the content with this part in it once, up to date.
	addTo(content string) (string, error)
	// takeFrom returns the content without this part.
	takeFrom(content string) (string, error)
	// mark is a text that every file with this part holds.
	mark() string
}

// edit is a part in a file.
type edit struct {
	// root is a folder that no link may lead the file out of.
	root, path string
	part       part
	executable bool
}

// receipt lets uninstall restore what taking a part out cannot tell: a missing last line break, say, or an empty file.
type receipt struct {
	Version int    `json:"version"`
	Existed bool   `json:"existed"`
	Before  []byte `json:"before"`
	// Stripped is what taking the part out gave, right after it was added.
	Stripped []byte `json:"stripped"`
}

func (s *site) receipts() string { return filepath.Join(s.repo.Store.StateDir(), "installed") }

func (s *site) receiptOf(e edit) string {
	name, _ := filepath.Rel(s.repo.CommonDir, e.path) // fails only across drives
	return filepath.Join(s.receipts(), fmt.Sprintf("%.8x.json", sha256.Sum256([]byte(name))))
}

// target follows links, which must stay under the edit's root.
func (e edit) target() (string, error) {
	existing := e.path
	rest := ""
	for !exists(existing) {
		rest = filepath.Join(filepath.Base(existing), rest)
		existing = filepath.Dir(existing)
	}
	resolved, err := filepath.EvalSymlinks(existing)
	if err != nil {
		return "", fmt.Errorf("%s is a broken link: mend or remove it", existing)
	}
	inside, err := filepath.Rel(e.root, filepath.Join(resolved, rest))
	if err != nil || !filepath.IsLocal(inside) || strings.EqualFold(strings.Split(filepath.ToSlash(inside), "/")[0], ".git") {
		return "", fmt.Errorf("%s leads to %s, and git gm follows no link out of the worktree", e.path, resolved)
	}
	return filepath.Join(e.root, inside), nil
}

// refusal says why an edit cannot be made, and writes nothing.
func (s *site) refusal(e edit) error {
	file, err := e.target()
	if err != nil {
		return err
	}
	_, err = e.part.addTo(read(file))
	if err != nil {
		return fmt.Errorf("%s: %w", s.shown(e.path), err)
	}
	return nil
}

// apply adds the part to its file, or brings it up to date.
func (s *site) apply(e edit) error {
	file, err := e.target()
	if err != nil {
		return err
	}
	before, err := os.ReadFile(file)
	existed := err == nil
	if !existed && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	after, err := e.part.addTo(string(before))
	if err != nil {
		return fmt.Errorf("%s: %w", s.shown(e.path), err)
	}
	if after == string(before) && (!e.executable || isExecutable(file)) {
		return nil
	}
	if err := s.saveReceipt(e, existed, string(before), after); err != nil {
		return err
	}
	mode := modeOf(file)
	if e.executable && !isExecutable(file) {
		mode |= 0o111
	}
	if err := writeFile(file, after, mode); err != nil {
		return err
	}
	if existed {
		s.did("changed", e.path)
	} else {
		s.did("created", e.path)
	}
	return nil
}

// saveReceipt records a file as it was before it first got the part. An update of the part keeps the first receipt.
func (s *site) saveReceipt(e edit, existed bool, before, after string) error {
	without, err := e.part.takeFrom(before)
	if err != nil || without != before {
		return err
	}
	stripped, err := e.part.takeFrom(after)
	if err != nil {
		return err
	}
	saved, err := json.Marshal(receipt{Version: 1, Existed: existed, Before: []byte(before), Stripped: []byte(stripped)})
	if err != nil {
		return err
	}
	return writeFile(s.receiptOf(e), string(saved), 0o600)
}

// undo takes the part out of its file, and removes a file that held nothing else.
func (s *site) undo(e edit) error {
	current := readIn(e.root, e.path)
	if holdsWidened(current, e.part) {
		return fmt.Errorf("%s: %w", s.shown(e.path), errWide)
	}
	after, err := e.part.takeFrom(current)
	if err != nil {
		return fmt.Errorf("%s: %w", s.shown(e.path), err)
	}
	file, unsafe := e.target()
	if after == current || unsafe != nil {
		_ = os.Remove(s.receiptOf(e))
		return nil //nolint:nilerr // Nothing was ever written through such a link.
	}
	keep := !isBlank(after)
	var saved receipt
	if json.Unmarshal([]byte(read(s.receiptOf(e))), &saved) == nil && bytes.Equal(saved.Stripped, []byte(after)) {
		after = string(saved.Before)
		keep = saved.Existed
	}
	if keep {
		if err := writeFile(file, after, modeOf(file)); err != nil {
			return err
		}
		s.did("changed", e.path)
	} else {
		if err := os.Remove(file); err != nil {
			return err
		}
		removeEmptyFolders(filepath.Dir(file), e.root)
		s.did("removed", e.path)
	}
	_ = os.Remove(s.receiptOf(e)) // another clone has none
	return nil
}

// isBlank reports whether content holds no more than the frame that git gm gives a new file.
func isBlank(content string) bool {
	switch strings.Join(strings.Fields(content), "") {
	case "", "{}", `{"version":1}`, strings.TrimSpace(shebang):
		return true
	}
	return false
}

// writeFile replaces a file in one step, so that a hook which is running never reads half of it.
func writeFile(file, content string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return store.File{Path: file, Mode: mode}.Write([]byte(content))
}

func removeEmptyFolders(dir, upTo string) {
	for dir != upTo && os.Remove(dir) == nil {
		dir = filepath.Dir(dir)
	}
}

// read returns a regular file's content, or nothing.
func read(file string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	content, _ := os.ReadFile(file) // what cannot be read holds no part; apply reports it
	return string(content)
}

// readIn is read for a file that a clone may have brought, and follows no link out of root.
func readIn(root, file string) string {
	target, err := edit{root: root, path: file}.target()
	if err != nil {
		return ""
	}
	return read(target)
}

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

func modeOf(file string) fs.FileMode {
	if info, err := os.Stat(file); err == nil {
		return info.Mode().Perm()
	}
	return 0o644
}
