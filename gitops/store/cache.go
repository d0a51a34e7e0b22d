package store

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"os"
	"path/filepath"
	"reflect"
	"sync"
)

// cacheVersion is part of every key: raise it when a cached type or its meaning changes.
const cacheVersion = "10"

// CacheEntry is the place of one remembered answer. A damaged or missing entry
// is a miss and a failed write is ignored, so a cache never changes a result.
//
// Its file is a gob stream of two values, and then the length of the first. That one is a zero
// value, and is there to carry the types. To compile them costs more than all the rest of
// a Load, so a decoder that has read them is kept for the next entry that starts the same way.
type CacheEntry struct{ file checkedFile }

// Cache names an entry. The key must hold everything that the answer depends on.
func (s Store) Cache(kind string, key ...string) CacheEntry {
	return CacheEntry{fileForKey(filepath.Join(s.CacheDir(), kind), cacheVersion, key)}
}

// ID stands for the entry's key, so that another entry's key can build on it.
func (e CacheEntry) ID() string { return filepath.Base(string(e.file)) }

// Store remembers the value's exported fields, none of which may be an interface.
func (e CacheEntry) Store(value any) {
	var stream bytes.Buffer
	encoder := gob.NewEncoder(&stream)
	kind := reflect.TypeOf(value)
	for kind.Kind() == reflect.Pointer {
		kind = kind.Elem()
	}
	if encoder.EncodeValue(reflect.New(kind)) != nil {
		return
	}
	typesSize := stream.Len()
	if encoder.Encode(value) != nil {
		return
	}
	e.file.write(binary.BigEndian.AppendUint32(stream.Bytes(), uint32(typesSize)))
}

// Remove forgets the answer, if it can.
func (e CacheEntry) Remove() { _ = os.Remove(string(e.file)) }

// StoreAmong is Store for large values. It leaves only so many entries of the kind, those that were stored last.
func (e CacheEntry) StoreAmong(most int, value any) {
	e.Store(value)
	KeepNewest(filepath.Dir(string(e.file)), "", most)
}

// Load fills value, a pointer, and reports whether the entry was there and whole.
func (e CacheEntry) Load(value any) bool {
	stream, typesSize, ok := cutUint32(e.file.read())
	if !ok || uint64(typesSize) > uint64(len(stream)) {
		return false
	}
	types := stream[:typesSize]
	kept, _ := decoders.LoadOrStore(string(types), new(sync.Pool))
	pool := kept.(*sync.Pool)
	d, ok := pool.Get().(*decoder)
	if !ok {
		d = &decoder{}
		d.gob = gob.NewDecoder(&d.input)
		if d.decode(types, nil) != nil {
			return false
		}
	}
	if d.decode(stream[typesSize:], value) != nil {
		return false
	}
	pool.Put(d)
	return true
}

// decoders holds a *sync.Pool of decoders for each start of a stream that they have read.
var decoders sync.Map

// decoder is a gob.Decoder whose input can be changed. It reads a bytes.Reader with no buffer of its own.
type decoder struct {
	input bytes.Reader
	gob   *gob.Decoder
}

// decode reads one value, and with nil passes over it.
func (d *decoder) decode(input []byte, value any) error {
	d.input.Reset(input)
	return d.gob.Decode(value)
}

// Cached returns a remembered answer, or works it out and remembers it.
func Cached[T any](s Store, kind string, key []string, compute func() (T, error)) (T, error) {
	entry := s.Cache(kind, key...)
	var value T
	if entry.Load(&value) {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		entry.Store(value)
	}
	return value, err
}
