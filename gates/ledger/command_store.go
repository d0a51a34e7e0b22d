package ledger

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// keptCommand is the part of an event that stays in this clone.
type keptCommand struct {
	commandKeys
	Program string `json:"program,omitempty"`
	// Salt is never published, so nobody can try guesses against the digest.
	Salt string `json:"salt"`
}

// commandFile lies beside the cache and the state, since those may be deleted.
// Its name is a hash, since another clone may have chosen the id.
func (l *Ledger) commandFile(event Event) string {
	name := sha256.Sum256(fmt.Append(nil, event.ID, event.Time.UnixNano()))
	return filepath.Join(l.repo.CommonDir, "gm", "commands", fmt.Sprintf("%.16x.json", name))
}

func (l *Ledger) loadCommand(event Event) (keptCommand, bool) {
	var kept keptCommand
	content, err := os.ReadFile(l.commandFile(event))
	if err != nil || json.Unmarshal(content, &kept) != nil {
		return keptCommand{}, false
	}
	return kept, kept.Command != nil && kept.Salt != ""
}

// saveCommand writes a file that only its owner may read. It needs no rename: the caller
// holds the notes' lock, and the event that stands for the file is written after it.
func (l *Ledger) saveCommand(event Event, kept keptCommand) error {
	path := l.commandFile(event)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	err = json.NewEncoder(file).Encode(kept)
	return errors.Join(err, file.Sync(), file.Close())
}
