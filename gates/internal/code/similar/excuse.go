package similar

// Excuse is how far two functions' roles explain their being alike.
type Excuse int

// The excuses, from the weakest.
const (
	NoExcuse Excuse = iota
	// Doubtful leaves a copy worth telling, though the two may be unable to share code.
	Doubtful
	// Excused functions are never each other's copies.
	Excused
)

// Excuses returns a test of what speaks for a copy. It excuses less than Rank exempts, since a copy is stronger evidence than a shared concern.
func Excuses(query Function) func(candidate Function) Excuse {
	ours := bareSide(query)
	common := query.Sketch.Common()
	return func(candidate Function) Excuse {
		p := pair{query: ours, candidate: bareSide(candidate), common: common(candidate.Sketch)}
		return p.excuse()
	}
}

// excuse looks at no term, so the sides may be bare.
func (p *pair) excuse() Excuse {
	fillOneSlot := p.oneInterface() || p.either(overrides|isTable)
	switch {
	case !reusable(p.query.path, p.query.Profile), !reusable(p.candidate.path, p.candidate.Profile),
		!p.query.language.CanCall(p.candidate.language), p.translations(), p.syncAndAsync(), p.reversedNames(),
		fillOneSlot && p.shareLittle(), p.platformVariants() && !p.portable():
		return Excused
	case fillOneSlot, p.platformVariants(), p.both(usesState) && p.query.owner != p.candidate.owner && p.shareLittle():
		return Doubtful
	}
	return NoExcuse
}
