package mergeorder

// Kind is a sort of reason to leave a lane out.
type Kind int

// The kinds of reason.
const (
	// ConflictsWithBase means that the lane does not merge even alone.
	ConflictsWithBase Kind = iota + 1
	// ConflictsWithLanes means that it does not merge after the lanes that land before it.
	ConflictsWithLanes
	// BuildsOnLane means that it holds the commits of a lane that is not landing.
	BuildsOnLane
	// WaitsForItem means that its item waits for one that is not landing.
	WaitsForItem
	// WaitsForLanes means that lanes that it needs were tried, and did not merge.
	WaitsForLanes
	// Breaks means that it merges, and that the settings refuse what it would break in the base or in a lane that goes first.
	Breaks
	// Untried means that git could not try the merge.
	Untried
)

// Reason says why a lane is left out of an order.
type Reason struct {
	Kind Kind
	// With names the base or the lanes that it conflicts or breaks with, or the lanes that it waits for.
	// It is empty if no one lane is the cause of a conflict, or if no lane holds the item.
	With []string
	// Paths are where it conflicts or breaks.
	Paths []string
	// Rule is the id of the rule that refuses it, for Breaks.
	Rule string
	// Item is the id of the item that it waits for.
	Item string
	// Failure is git's own message, for Untried.
	Failure string
	// Alone is set if the merge of this lane alone into the base failed, so that no order can help it.
	Alone bool
}
