package mergeorder

// Needs maps the name of each candidate to all that must land before it, each as the reason why it is left if that does not.
func Needs(req Request) map[string][]Reason {
	needs := map[string][]Reason{}
	for name, waits := range waitsOf(req.Candidates, req) {
		for _, w := range waits {
			needs[name] = append(needs[name], w.reason())
		}
	}
	return needs
}
