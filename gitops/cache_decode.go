package gitops

import (
	"bytes"
	"encoding/gob"
	"sync"
)

// decoders holds, by the type definitions that open a gob, a *sync.Pool of
// decoders that have read them. A new decoder compiles those types, which takes
// far longer than one small entry, and a look reads entries for every lane.
var decoders sync.Map

type primedDecoder struct {
	*gob.Decoder
	input *bytes.Reader
}

func decodeGob(stream []byte, value any) error {
	types := stream[:typesLength(stream)]
	known, ok := decoders.Load(string(types))
	if !ok {
		known, _ = decoders.LoadOrStore(string(types), &sync.Pool{})
	}
	pool := known.(*sync.Pool)
	d, primed := pool.Get().(*primedDecoder)
	if primed {
		d.input.Reset(stream[len(types):])
	} else {
		d = &primedDecoder{input: bytes.NewReader(stream)}
		d.Decoder = gob.NewDecoder(d.input)
	}
	err := d.Decode(value)
	if err == nil {
		pool.Put(d)
	}
	return err
}

// typesLength measures the leading messages that define types. A message is its
// length and then a type's id, which is negative, and so odd, in a definition.
func typesLength(stream []byte) int {
	for rest := stream; ; {
		length, message := gobUint(rest)
		if id, _ := gobUint(message); id&1 == 0 || length > uint64(len(message)) {
			return len(stream) - len(rest)
		}
		rest = message[length:]
	}
}

// gobUint reads a number: one byte below 128, or else a negated count and that many bytes. It gives 0 for anything else.
func gobUint(data []byte) (n uint64, rest []byte) {
	if len(data) == 0 {
		return 0, nil
	}
	if data[0] < 0x80 {
		return uint64(data[0]), data[1:]
	}
	end := 1 + int(-data[0])
	if end > 9 || end > len(data) {
		return 0, nil
	}
	for _, b := range data[1:end] {
		n = n<<8 | uint64(b)
	}
	return n, data[end:]
}
