package similar

import (
	"encoding/binary"
	"errors"
	"math"

	"gitgm/gates/internal/code/language"
)

var errDamaged = errors.New("damaged function profile")

// AppendBinary appends the stored form of the profile. It never fails.
func (p *Profile) AppendBinary(b []byte) ([]byte, error) {
	for _, text := range []string{p.name, p.owner, p.language.Name} {
		b = appendText(b, text)
	}
	for _, n := range []int{p.size, int(p.traits), p.required, p.optional, int(p.takes), int(p.uses), int(p.first), int(p.gives), len(p.facts)} {
		b = binary.AppendUvarint(b, uint64(n))
	}
	for _, f := range p.facts {
		b = binary.AppendUvarint(appendText(b, f.term), uint64(f.places))
	}
	return b, nil
}

func appendText(b []byte, text string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(text))), text...)
}

// UnmarshalBinary reads exactly what AppendBinary wrote, and keeps no reference to b.
func (p *Profile) UnmarshalBinary(b []byte) error {
	r := reader{bytes: b, copy: string(b)}
	name := r.text()
	owner := r.text()
	lang, known := language.Named(r.text())
	if !known {
		return errDamaged
	}
	*p = Profile{
		name: name, owner: owner, language: lang,
		size: r.number(), traits: trait(r.number()), required: r.number(), optional: r.number(),
		takes: kind(r.number()), uses: kind(r.number()), first: kind(r.number()), gives: kind(r.number()),
	}
	count := r.number()
	if count > len(b) {
		return errDamaged
	}
	p.facts = make([]fact, count)
	for i := range p.facts {
		p.facts[i] = fact{r.text(), place(r.number())}
	}
	if r.damaged || r.at != len(b) {
		return errDamaged
	}
	return nil
}

// reader cuts all texts out of one copy of the bytes.
type reader struct {
	bytes   []byte
	copy    string
	at      int
	damaged bool
}

func (r *reader) number() int {
	value, size := binary.Uvarint(r.bytes[r.at:])
	if size <= 0 || value > math.MaxInt32 {
		r.damaged = true
		return 0
	}
	r.at += size
	return int(value)
}

func (r *reader) text() string {
	size := r.number()
	if size > len(r.bytes)-r.at {
		r.damaged = true
		return ""
	}
	r.at += size
	return r.copy[r.at-size : r.at]
}
