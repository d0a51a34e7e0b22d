package gitops

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"

	"gitgm/gitops/internal/git"
)

// maxLoose is the most objects that one write leaves loose, as in git's own transfers.
const maxLoose = 100

var packKinds = map[string]byte{"commit": 1, "tree": 2, "blob": 3}

// ObjectBatch gathers new objects, so that one git process stores them all.
type ObjectBatch struct {
	objects    *Objects
	entries    bytes.Buffer
	ids        map[OID]bool
	compressor *zlib.Writer
}

// NewBatch starts an empty batch.
func (o *Objects) NewBatch() *ObjectBatch {
	compressor, _ := zlib.NewWriterLevel(nil, zlib.BestSpeed) // only a bad level fails
	return &ObjectBatch{objects: o, ids: map[OID]bool{}, compressor: compressor}
}

// Add is a StoreFunc. Git has the object only after Write.
func (b *ObjectBatch) Add(kind string, content []byte) (OID, error) {
	id := b.objects.HashObject(kind, content)
	if b.ids[id] {
		return id, nil
	}
	b.ids[id] = true
	// An entry starts with its kind and the low four bits of its size. The rest follows as a varint.
	header := []byte{packKinds[kind]<<4 | byte(len(content)&0xf)}
	if rest := uint64(len(content)) >> 4; rest > 0 {
		header = binary.AppendUvarint([]byte{header[0] | 0x80}, rest)
	}
	b.entries.Write(header)
	b.compressor.Reset(&b.entries)
	if _, err := b.compressor.Write(content); err != nil {
		return "", err
	}
	return id, b.compressor.Close()
}

// Write stores the objects in the repository.
func (b *ObjectBatch) Write() error {
	pack := binary.BigEndian.AppendUint32([]byte("PACK\x00\x00\x00\x02"), uint32(len(b.ids)))
	pack = append(pack, b.entries.Bytes()...)
	sum := b.objects.newHash()
	sum.Write(pack)
	args := []string{"unpack-objects", "-q"}
	if len(b.ids) > maxLoose {
		args = []string{"index-pack", "--stdin"}
	}
	_, err := b.objects.git.Run(git.Command{Args: args, Stdin: sum.Sum(pack)})
	return err
}
