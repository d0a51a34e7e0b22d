package similar

// Intended reports whether two functions stay apart on purpose even if one is a copy of the
// other. It is narrower than what Rank exempts, since a copy is stronger evidence than a shared concern.
func Intended(query, candidate Function) bool {
	p := newComparer(query, &Memory{}).pair(candidate)
	if !reusable(query.Path, query.Profile) || !reusable(candidate.Path, candidate.Profile) {
		return true
	}
	if !p.query.language.CanCall(p.candidate.language) {
		return true
	}
	oneInterface := p.sameName() && p.bothMethods()
	return oneInterface || p.platformVariants() || p.reversedNames()
}
