package index

import (
	"os"
	"path/filepath"
	"time"

	"gitgm/gitops"
)

// State is the size and freshness of the stored index.
type State struct {
	Version  string `json:"version"`
	Segments int    `json:"segments"`
	Bytes    int64  `json:"bytes"`
	// Blobs and Functions count every stored version of a file.
	Blobs     int `json:"blobs"`
	Functions int `json:"functions"`
	// Commit is the indexed commit nearest to the base, and Behind the number of files in which the two differ.
	Commit  gitops.OID `json:"commit"`
	Behind  int        `json:"behind"`
	Updated time.Time  `json:"updated,omitzero"`
	// Fresh is set when the next search need not index the base's whole tree.
	Fresh bool `json:"fresh"`
}

// Inspect describes the index as it is, and builds nothing.
func (s *Store) Inspect(base gitops.OID) State {
	s.mu.Lock()
	defer s.mu.Unlock()
	state := State{Version: filepath.Base(string(s.files)), Segments: len(s.segments)}
	for _, seg := range s.segments {
		state.Bytes += int64(len(seg.data))
		state.Blobs += seg.blobs
		state.Functions += seg.functions
		if info, err := os.Stat(filepath.Join(string(s.files), seg.name)); err == nil && info.ModTime().After(state.Updated) {
			state.Updated = info.ModTime()
		}
	}
	for _, tree := range s.trees() {
		state.Blobs -= len(tree) // each shard's list of what it lacks
		if differences, err := s.repo.Diff(tree.commit(), base); err == nil && (state.Commit == "" || len(differences) < state.Behind) {
			state.Commit = tree.commit()
			state.Behind = len(differences)
		}
	}
	state.Fresh = s.storedTreeNear(base) != nil
	return state
}
