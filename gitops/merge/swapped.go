package merge

import "gitgm/gitops"

// Swapped has resolvers that take the base for our side answer the same in a merge of the base into a lane.
func Swapped(resolvers []Resolver) []Resolver {
	var swapped []Resolver
	for _, resolver := range resolvers {
		swapped = append(swapped, func(sides Sides, conflict Conflict) ([]gitops.File, error) {
			sides.Ours, sides.Theirs = sides.Theirs, sides.Ours
			conflict.Ours, conflict.Theirs = conflict.Theirs, conflict.Ours
			return resolver(sides, conflict)
		})
	}
	return swapped
}
