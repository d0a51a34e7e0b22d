package index

import (
	"crypto/sha256"
	"encoding/binary"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
)

// key names what a blob yields, which depends on the file's extension too.
type key uint64

func keyOf(file gitops.File) key {
	text := append(make([]byte, 0, 80), file.ID...)
	sum := sha256.Sum256(append(text, path.Ext(file.Path)...))
	return key(binary.BigEndian.Uint64(sum[:]))
}

// indexed reports whether a file may belong in the index. Managed files are taken out
// beforehand, and what depends on a lane's attributes or the settings is left to each search.
func indexed(file gitops.File) bool {
	return file.IsFile() && source.MayHoldCode(file.Path)
}

// identity follows a function from one version of a file to the next.
type identity struct{ name, symbol, body uint32 }

// hashOf is FNV-1a, stirred so that the values spread evenly.
func hashOf(text string) uint32 {
	sum := uint64(14695981039346656037)
	for i := range len(text) {
		sum = (sum ^ uint64(text[i])) * 1099511628211
	}
	return uint32((sum ^ sum>>29) * 0x9E3779B97F4A7C15 >> 32)
}

// markTerm spreads marks, which are the lowest hashes, among the terms.
func markTerm(mark uint32) uint32 { return mark * 0x9E3779B1 }

// record is a function's stored form: its line, then its sketch, name, owner and profile, each after its length.
type record []byte

const (
	sketchField = iota
	nameField
	ownerField
	profileField
)

func (r record) line() int { return int(order.Uint32(r)) }

func (r record) field(n int) []byte {
	for rest := r[cell:]; ; n-- {
		length, size := binary.Uvarint(rest)
		rest = rest[size:]
		if n == 0 {
			return rest[:length]
		}
		rest = rest[length:]
	}
}

func (r record) profile() *similar.Profile {
	var profile similar.Profile
	if err := profile.UnmarshalBinary(r.field(profileField)); err != nil {
		panic(err)
	}
	return &profile
}

// entry is one blob on its way into a segment.
type entry struct {
	key       key
	id        gitops.OID
	paths     []string
	functions []stored
}

type stored struct {
	identity
	record record
	terms  []uint64 // hash<<32 | weight
}

// testCases open the names of the functions that a test runner calls, and nobody reuses.
var testCases = []string{"test", "benchmark", "fuzz", "example"}

func namesTestCase(name string) bool {
	return slices.ContainsFunc(testCases, func(prefix string) bool {
		return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
	})
}

// read finds the functions of a blob. Of the path, only the extension may matter.
func read(name string, content []byte) ([]stored, error) {
	name = "file" + path.Ext(name)
	if source.IsGenerated(name, content) {
		return nil, nil
	}
	file := source.Parse(name, content)
	if file == nil {
		return nil, nil
	}
	var functions []stored
	var scratch []byte
	for i := range file.Functions {
		fn := &file.Functions[i]
		if fn.Test && namesTestCase(fn.Name) {
			continue
		}
		profile := similar.Describe(file, fn)
		sketch := shape.SketchOf(fn)
		scratch, _ = profile.AppendBinary(scratch[:0]) // it never fails
		r := make(record, 0, len(sketch)+len(fn.Name)+len(fn.Owner)+len(scratch)+3*cell)
		r = order.AppendUint32(r, uint32(fn.Line))
		for _, field := range [][]byte{sketch, []byte(fn.Name), []byte(fn.Owner), scratch} {
			r = append(binary.AppendUvarint(r, uint64(len(field))), field...)
		}
		id := identity{hashOf(fn.Name), hashOf(fn.Symbol()), uint32(fn.BodyHash())}
		functions = append(functions, stored{id, r, termsOf(&profile, sketch)})
	}
	return functions, file.Problem
}

// wholeSketch is what the weights of one function's marks add up to.
const wholeSketch = 240

func termsOf(profile *similar.Profile, sketch shape.Sketch) []uint64 {
	words := profile.Terms()
	marks := sketch.Marks()
	terms := make([]uint64, 0, len(words)+len(marks))
	for _, term := range words {
		terms = append(terms, uint64(hashOf(term.Text))<<32|uint64(term.Weight))
	}
	for _, mark := range marks {
		terms = append(terms, uint64(markTerm(mark))<<32|uint64(wholeSketch/len(marks)))
	}
	return terms
}

// storedFunctions takes a blob's functions over from a segment, with no parsing.
func (s *segment) storedFunctions(blob int) []stored {
	var functions []stored
	for all := s.functionsOf(blob); all.from < all.to; all.from++ {
		r := slices.Clone(s.recordOf(all.from))
		functions = append(functions, stored{s.identityOf(all.from), r, termsOf(r.profile(), r.field(sketchField))})
	}
	return functions
}
