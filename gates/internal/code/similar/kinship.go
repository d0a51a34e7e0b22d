package similar

// Kinship is how far two functions' roles excuse their being alike.
type Kinship int

// The kinships, from the least excuse to the most.
const (
	Strangers Kinship = iota
	// Keepers are methods that each work on the state of their own type.
	Keepers
	// Variants fill one slot each, as methods of one name, overrides and tables do.
	Variants
	// Apart are never each other's duplicates.
	Apart
)

// KinshipOf tells what a copy is excused by. It excuses less than Rank exempts, since a copy is stronger evidence than a shared concern.
func KinshipOf(query, candidate Function) Kinship {
	p := newComparer(query, &Memory{}).pair(candidate)
	switch {
	case !reusable(query.Path, query.Profile), !reusable(candidate.Path, candidate.Profile),
		!p.query.language.CanCall(p.candidate.language), p.platformVariants(), p.reversedNames():
		return Apart
	case p.oneInterface(), p.either(overrides | isTable):
		return Variants
	case p.both(usesState) && p.query.owner != p.candidate.owner:
		return Keepers
	}
	return Strangers
}
