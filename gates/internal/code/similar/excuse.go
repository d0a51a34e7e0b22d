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

// ExcuseOf weighs what speaks for a copy. It excuses less than Rank exempts, since a copy is stronger evidence than a shared concern.
func ExcuseOf(query, candidate Function) Excuse {
	p := newComparer(query, &Memory{}).pair(candidate)
	fillOneSlot := p.oneInterface() || p.either(overrides|isTable)
	switch {
	case !reusable(query.Path, query.Profile), !reusable(candidate.Path, candidate.Profile),
		!p.query.language.CanCall(p.candidate.language), p.translations(), p.syncAndAsync(), p.reversedNames(),
		fillOneSlot && p.shareLittle(), p.platformVariants() && !p.portable():
		return Excused
	case fillOneSlot, p.platformVariants(), p.both(usesState) && p.query.owner != p.candidate.owner && p.shareLittle():
		return Doubtful
	}
	return NoExcuse
}
