package index

import (
	"cmp"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// encode lays entries out as a segment. It uses them up.
func encode(name string, entries []*entry) *segment {
	slices.SortFunc(entries, func(a, b *entry) int { return cmp.Compare(a.key, b.key) })
	posted := invert(entries)
	var texts []string
	var functions, terms, textSize int
	for _, e := range entries {
		texts = append(texts, strings.Join(append([]string{string(e.id)}, e.paths...), "\x00"))
		textSize += len(texts[len(texts)-1])
		functions += len(e.functions)
		for _, fn := range e.functions {
			textSize += len(fn.record)
		}
	}
	eachTerm(posted, func(int) { terms++ })

	size := (headerCells+(len(entries)+1)*blobCells+(functions+1)*functionCells+(terms+1)*termCells+len(posted))*cell + textSize
	out := make(cells, 0, size+(size/blockSize+1)*cell)
	out.add(len(entries), functions, terms, len(posted), textSize)
	out.addTables(entries, texts)
	eachTerm(posted, func(first int) { out.add(int(posted[first]>>32), first) })
	out.add(0, len(posted))
	for _, posting := range posted {
		out = order.AppendUint32(out, uint32(posting))
	}
	for _, text := range texts {
		out = append(out, text...)
	}
	for _, e := range entries {
		for _, fn := range e.functions {
			out = append(out, fn.record...)
		}
		e.functions = nil
	}
	for block := range slices.Chunk(out[:size], blockSize) {
		out.add(int(checksum(name, block)))
	}
	return newSegment(name, out)
}

type cells []byte

func (c *cells) add(values ...int) {
	for _, value := range values {
		*c = order.AppendUint32(*c, uint32(value))
	}
}

func (c *cells) addTables(entries []*entry, texts []string) {
	functions := 0
	text := 0
	for i, e := range entries {
		c.add(int(e.key>>32), int(uint32(e.key)), functions, text)
		functions += len(e.functions)
		text += len(texts[i])
	}
	c.add(0, 0, functions, text)
	for i, e := range entries {
		for _, fn := range e.functions {
			c.add(text, i, int(fn.name), int(fn.symbol), int(fn.body), len(fn.record.field(sketchField)))
			text += len(fn.record)
		}
	}
	c.add(text, 0, 0, 0, 0, 0)
}

func eachTerm(posted []uint64, visit func(first int)) {
	for i := range posted {
		if i == 0 || posted[i]>>32 != posted[i-1]>>32 {
			visit(i)
		}
	}
}

// invert returns every posting as hash<<32 | function<<8 | weight, in rising order. Putting them
// into buckets by hash does most of the sorting, since the postings of one term come in order.
func invert(entries []*entry) []uint64 {
	const bucketBits = 14
	each := func(visit func(number int, fn *stored)) {
		number := 0
		for _, e := range entries {
			for i := range e.functions {
				visit(number, &e.functions[i])
				number++
			}
		}
	}
	ends := make([]int, 1<<bucketBits+1)
	each(func(_ int, fn *stored) {
		for _, term := range fn.terms {
			ends[term>>(64-bucketBits)+1]++
		}
	})
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	starts := slices.Clone(ends)
	posted := make([]uint64, ends[len(ends)-1])
	each(func(number int, fn *stored) {
		for _, term := range fn.terms {
			bucket := term >> (64 - bucketBits)
			posted[ends[bucket]] = term | uint64(number)<<8
			ends[bucket]++
		}
		fn.terms = nil
	})
	var sorting sync.WaitGroup
	for worker, workers := 0, runtime.GOMAXPROCS(0); worker < workers; worker++ {
		sorting.Go(func() {
			for bucket := worker; bucket < 1<<bucketBits; bucket += workers {
				slices.Sort(posted[starts[bucket]:ends[bucket]])
			}
		})
	}
	sorting.Wait()
	return posted
}
