package index

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"runtime"
	"sort"
	"strings"
	"sync/atomic"

	"github.com/edsrzf/mmap-go"

	"gitgm/gitops"
)

// A segment is a file that never changes, with the functions of some blobs. It is read in
// place. After a header with the five counts come, in little-endian 32-bit cells:
//
//	blobs      key (two cells), first function, start of text; by key, and a closing row
//	functions  start of record, blob, hashes of name, symbol and body, size of sketch; and a closing row
//	terms      hash, first posting; by hash, and a closing row
//	postings   function<<8 | weight; by term, then by function
//	text       bytes: each blob's id and paths, then each function's record
//	checksums  one for each block of all the above
const (
	headerCells   = 5
	blobCells     = 4
	functionCells = 6
	termCells     = 2
	cell          = 4
	blockSize     = 4096
)

type segment struct {
	name                          string
	data                          []byte
	blobs, functions, terms       int
	functionsAt, termsAt          int
	postingsAt, textAt, checksums int
	// A block is checked when it is first read, so that opening costs the same at any size.
	checked []atomic.Bool
}

// damage is the panic of a segment that finds itself corrupt. See catchDamage.
type damage struct{ segment *segment }

var order = binary.LittleEndian

// checksum depends on the file's name, so that one segment cannot pass for another.
func checksum(name string, block []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(name)), crc32.IEEETable, block)
}

// mapSegment returns nil for a file that is gone or is no segment.
func mapSegment(path, name string) *segment {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, err := mmap.Map(file, mmap.RDONLY, 0)
	if err != nil {
		// Some file systems cannot map.
		content, _ := os.ReadFile(path) // what cannot be read is no segment
		return newSegment(name, content)
	}
	s := newSegment(name, data)
	if s == nil {
		_ = data.Unmap()
		return nil
	}
	runtime.AddCleanup(s, func(data mmap.MMap) { _ = data.Unmap() }, data)
	return s
}

func newSegment(name string, data []byte) *segment {
	if len(data) < headerCells*cell {
		return nil
	}
	count := func(i int) int { return int(order.Uint32(data[i*cell:])) }
	s := &segment{name: name, data: data, blobs: count(0), functions: count(1), terms: count(2)}
	s.functionsAt = (headerCells + (s.blobs+1)*blobCells) * cell
	s.termsAt = s.functionsAt + (s.functions+1)*functionCells*cell
	s.postingsAt = s.termsAt + (s.terms+1)*termCells*cell
	s.textAt = s.postingsAt + count(3)*cell
	s.checksums = s.textAt + count(4)
	blocks := (s.checksums + blockSize - 1) / blockSize
	if len(data) != s.checksums+blocks*cell || !s.isWhole(0) {
		return nil
	}
	s.checked = make([]atomic.Bool, blocks)
	return s
}

func (s *segment) isWhole(block int) bool {
	return checksum(s.name, s.data[block*blockSize:min((block+1)*blockSize, s.checksums)]) == order.Uint32(s.data[s.checksums+block*cell:])
}

// bytes are valid only while the segment is reachable.
func (s *segment) bytes(from, to int) []byte {
	if from > to || to > s.checksums {
		panic(damage{s})
	}
	for block := from / blockSize; block*blockSize < to; block++ {
		if !s.checked[block].Load() {
			if !s.isWhole(block) {
				panic(damage{s})
			}
			s.checked[block].Store(true)
		}
	}
	return s.data[from:to]
}

func (s *segment) cell(start, i int) int {
	return int(order.Uint32(s.bytes(start+i*cell, start+(i+1)*cell)))
}

func (s *segment) blobCell(blob, column int) int {
	return s.cell(headerCells*cell, blob*blobCells+column)
}

func (s *segment) functionCell(function, column int) int {
	return s.cell(s.functionsAt, function*functionCells+column)
}

func (s *segment) keyOf(blob int) key { return key(s.blobCell(blob, 0))<<32 | key(s.blobCell(blob, 1)) }

func (s *segment) find(k key) (blob int, found bool) {
	blob = searchSpread(s.blobs, uint32(k>>32), func(i int) bool { return s.keyOf(i) >= k })
	return blob, blob < s.blobs && s.keyOf(blob) == k
}

// searchSpread is sort.Search among hashes. They are spread evenly, so it starts near its end and touches few blocks.
func searchSpread(n int, hash uint32, isAtOrPast func(int) bool) int {
	low := int(uint64(hash) * uint64(n) >> 32)
	high := low
	for step := 16; low > 0 && isAtOrPast(low); step *= 2 {
		high = low
		low = max(0, low-step)
	}
	for step := 16; high < n && !isAtOrPast(high); step *= 2 {
		low = high
		high = min(n, high+step)
	}
	return low + sort.Search(high-low, func(i int) bool { return isAtOrPast(low + i) })
}

// span is a run of functions.
type span struct{ from, to int }

func (s *segment) functionsOf(blob int) span {
	return span{s.blobCell(blob, 2), s.blobCell(blob+1, 2)}
}

func (s *segment) blobOf(function int) int { return s.functionCell(function, 1) }

// filesOf gives a blob's id and, in a tree's segment, the paths at which it stands.
func (s *segment) filesOf(blob int) (gitops.OID, []string) {
	fields := strings.Split(string(s.bytes(s.textAt+s.blobCell(blob, 3), s.textAt+s.blobCell(blob+1, 3))), "\x00")
	return gitops.OID(fields[0]), fields[1:]
}

func (s *segment) identityOf(function int) identity {
	return identity{uint32(s.functionCell(function, 2)), uint32(s.functionCell(function, 3)), uint32(s.functionCell(function, 4))}
}

func (s *segment) sketchSize(function int) int { return s.functionCell(function, 5) }

func (s *segment) recordOf(function int) record {
	return s.bytes(s.textAt+s.functionCell(function, 0), s.textAt+s.functionCell(function+1, 0))
}

// postings is a term's list: a run of cells.
type postings struct {
	segment  *segment
	from, to int
}

func (s *segment) postingsOf(term uint32) postings {
	hashAt := func(i int) uint32 { return uint32(s.cell(s.termsAt, i*termCells)) }
	i := searchSpread(s.terms, term, func(i int) bool { return hashAt(i) >= term })
	if i == s.terms || hashAt(i) != term {
		return postings{segment: s}
	}
	return postings{s, s.cell(s.termsAt, i*termCells+1), s.cell(s.termsAt, (i+1)*termCells+1)}
}

func (p postings) each(visit func(function int, weight uint8)) {
	list := p.segment.bytes(p.segment.postingsAt+p.from*cell, p.segment.postingsAt+p.to*cell)
	for ; len(list) >= cell; list = list[cell:] {
		posting := order.Uint32(list)
		visit(int(posting>>8), uint8(posting))
	}
}

// addTo adds each function's weight, times a factor, to its score.
func (p postings) addTo(scores []float32, factor float32) {
	p.each(func(function int, weight uint8) { scores[function] += factor * float32(weight) })
}

// before counts the postings of functions below this one.
func (p postings) before(function int) int {
	return sort.Search(p.to-p.from, func(i int) bool { return p.segment.cell(p.segment.postingsAt, p.from+i)>>8 >= function })
}
