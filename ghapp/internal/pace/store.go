package pace

import (
	"bytes"
	"context"
	"sync"
)

// Store keeps one record for each installation.
type Store interface {
	// LoadPace returns the record, or nothing.
	LoadPace(ctx context.Context, installation int64) ([]byte, error)
	// SwapPace replaces the record, and reports false if it is no longer the one that was loaded.
	SwapPace(ctx context.Context, installation int64, loaded, edited []byte) (bool, error)
}

// InMemory returns a Store for one process.
func InMemory() Store { return &memoryStore{records: map[int64][]byte{}} }

type memoryStore struct {
	mu      sync.Mutex
	records map[int64][]byte
}

func (m *memoryStore) LoadPace(_ context.Context, installation int64) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.records[installation], nil
}

func (m *memoryStore) SwapPace(_ context.Context, installation int64, loaded, edited []byte) (bool, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !bytes.Equal(m.records[installation], loaded) {
		return false, nil
	}
	m.records[installation] = edited
	return true, nil
}
