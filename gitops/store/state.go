package store

import (
	"bytes"
	"encoding/gob"
	"path/filepath"
)

// stateVersion is part of every key. To change it would lose what users have stored.
const stateVersion = "6"

// StateEntry is the place of one fact that only the network could tell again. It outlives
// the cache, and new versions of it. One that is damaged or was not written reads as missing.
type StateEntry struct{ file checkedFile }

// State names an entry.
func (s Store) State(kind string, key ...string) StateEntry {
	return StateEntry{fileForKey(filepath.Join(s.StateDir(), kind), stateVersion, key)}
}

// Store remembers a value.
func (e StateEntry) Store(value any) {
	var stream bytes.Buffer
	if gob.NewEncoder(&stream).Encode(value) == nil {
		e.file.write(stream.Bytes())
	}
}

// Load fills value, a pointer, and reports whether the entry was there and whole.
func (e StateEntry) Load(value any) bool {
	return gob.NewDecoder(bytes.NewReader(e.file.read())).Decode(value) == nil
}
