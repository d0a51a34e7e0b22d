package similar

// Intended reports whether two functions stay apart on purpose even if one is a copy of the
// other. It is narrower than what Rank exempts, since a copy is stronger evidence than a shared concern.
func Intended(query, candidate Function) bool {
	p := newComparer(query, &Memory{}).pair(candidate)
	return !reusable(query.Path, query.Profile) || !reusable(candidate.Path, candidate.Profile) ||
		!p.query.language.CanCall(p.candidate.language) ||
		p.sameName() && p.query.owner != "" && p.candidate.owner != "" && !p.bothStatic() ||
		p.platformVariants() || p.reversedNames()
}
