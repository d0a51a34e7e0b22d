package gate

// Likeness is how surely a new function repeats another.
type Likeness string

// The likenesses, as the reports spell them.
const (
	SureCopy Likeness = "copy"
	NearCopy Likeness = "near-copy"
	Rewrite  Likeness = "rewrite"
	Possible Likeness = "possible" // alone it would make no finding
)

// Symbol is a function of the finding's own lane.
type Symbol struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Name string `json:"symbol"`
}

// Duplicate is what a finding of the duplicate gate holds beyond its words.
type Duplicate struct {
	// Original is the twin that sets the level. The first of Related is the one to use, which may be another.
	Original Related
	// Sources are the files from which the code may have been ported.
	Sources []string
	// NewTwins are the files of the gravest twins, if the lane has added every one of those.
	NewTwins []string
	// Unsure is set when only a reader of both functions can tell whether they do one job.
	Unsure bool
	// Apart is set when they cannot share code.
	Apart bool
}

// Deciding returns those of the related places whose lanes bear on the finding's level.
func (f Finding) Deciding() []Related {
	if f.Duplicate.Original.Path != "" {
		return []Related{f.Duplicate.Original}
	}
	return f.Related
}

// Repeats gives a duplicate as one finding for each new function and twin, less the twins that are only possible.
// It gives nothing for any other finding.
func (f Finding) Repeats() []Finding {
	var repeats []Finding
	for _, twin := range f.Related {
		if twin.Likeness == "" || twin.Likeness == Possible {
			continue
		}
		one := f
		one.Related = []Related{twin}
		one.Duplicate.Sources = []string{twin.Path}
		if twin.RepeatedBy.Path != "" {
			one.Path = twin.RepeatedBy.Path
			one.Line = twin.RepeatedBy.Line
		}
		repeats = append(repeats, one)
	}
	return repeats
}
