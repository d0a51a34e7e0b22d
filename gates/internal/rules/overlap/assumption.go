package overlap

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/code/breaks"
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/data"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Assumption is the rule for changes that merge cleanly and then break each other.
var Assumption = &gate.Rule{
	ID: "overlap/assumption", Standard: gate.Warning, Strict: gate.Error,
	Summary: "Merged with another lane, or with what the base has gained, a lane has a name, import or key that is unresolved " +
		"or doubled, though neither side has that alone; or it changes a file that another lane's item reads.",
	Why:     "Git merges text. Two sides that each build and pass can merge with no conflict into code that does not.",
	Example: "main renames ParseDate to ParseDay, while a lane adds a call to ParseDate in a new file.",
	WaysOut: []step.Step{
		step.Join(step.Say("Against the base, bring it in with "), step.GM("update"), step.Say(", and mend the place that the finding names.")),
		step.Say("Keep the old name or signature working until the other lane has landed."),
		step.Say("Build on the other lane by merging its branch, and bring the uses up to date."),
		step.Join(step.Say("Waive it with "), step.GM("allow"), step.Say(", if the merged code does work.")),
	},
}

// Breaks is the part of Gate that finds what merges cleanly and then fails.
var Breaks = gate.Gate{
	Name:  "overlap",
	Topic: gate.AboutOverlap,
	Rules: []*gate.Rule{Assumption, Sequence, Conflict},
	Run: func(s *gate.Subject) ([]gate.Finding, error) {
		return s.RunAll(brokenMerges, sameNumbers, sameButForCase)
	},
}

// brokenMerges finds what fails once the subject is merged with its base, or with another lane.
func brokenMerges(s *gate.Subject) ([]gate.Finding, error) {
	if !s.On(Assumption, Sequence) || len(s.Changes) == 0 || s.Lane.Unrelated {
		return nil, nil
	}
	found, err := findBreaks(s)
	var findings []gate.Finding
	for _, b := range found {
		finding := gate.Finding{
			Rule: Assumption.ID, Level: b.limit(s), Path: b.Ours.Path, Line: b.Ours.Line, About: b.Symbol,
			Message: b.describe(), Next: b.wayOut(s),
			Related: []gate.Related{{Lane: b.with.name(), Path: b.Theirs.Path, Line: b.Theirs.Line, Symbol: b.Symbol}},
		}
		if b.Kind == checker.Taken {
			finding.Rule = Sequence.ID
		}
		findings = append(findings, finding)
	}
	return findings, err
}

func (b breakWith) limit(s *gate.Subject) gate.Level {
	if b.isOld {
		return gate.Warning
	}
	return b.with.standing(s, b.Ours.Path, b.Theirs.Path).Limit()
}

func (b breakWith) describe() string {
	other := b.with.name()
	switch {
	case b.Kind == checker.Taken:
		return fmt.Sprintf("%s takes %s too, for %s", other, b.Symbol, b.TheirHolder)
	case b.Kind == checker.Doubled && b.with.isMergedIn:
		return fmt.Sprintf("%s adds %s too (%s): it now stands twice", other, b.Symbol, b.Theirs)
	case b.Kind == checker.Doubled:
		return fmt.Sprintf("%s adds %s too (%s): once merged, it stands twice", other, b.Symbol, b.Theirs)
	case b.Kind == checker.Cycle && b.User == breaks.Both:
		return fmt.Sprintf("%s adds an import too (%s), and together they make a cycle through %s", other, b.Theirs, b.Symbol)
	case b.User == breaks.We:
		return fmt.Sprintf("%s %s (%s), and this new code %s", other, describeChange(b.Change), b.Theirs, describeUse(b.Break))
	case b.User == breaks.They:
		return fmt.Sprintf("this lane %s, and new code in %s %s (%s)", describeChange(b.Change), other, describeUse(b.Break), b.Theirs)
	}
	return fmt.Sprintf("%s changes this file too (%s), and merged it %s", other, b.Theirs, describeUse(b.Break))
}

// changeWords say what a side did. The first %s is what it changed.
var changeWords = map[breaks.Action]string{
	breaks.Edited:           "changes %s",
	breaks.Removed:          "removes %s",
	breaks.Renamed:          "renames %s",
	breaks.Moved:            "moves %s",
	breaks.Unexported:       "stops exporting %s",
	breaks.ImportDropped:    "drops the import of %s",
	breaks.ImportChanged:    "changes the import of %s",
	breaks.ImportedForTypes: "imports %s for type checking only",
	breaks.SignatureChanged: "changes the signature of %s",
	breaks.TypeChanged:      "changes the type of %s",
	breaks.Added:            "adds %s",
}

func describeChange(change breaks.Change) string {
	words := fmt.Sprintf(changeWords[change.Action], change.Symbol)
	if change.To != "" {
		words += " to " + change.To
	}
	return words
}

// describeUse says how the code fails, to follow it in a sentence.
func describeUse(b breaks.Break) string {
	isChanged := b.Symbol == b.Change.Symbol
	switch {
	case b.Kind == checker.Incomplete && isChanged:
		return "lacks it"
	case b.Kind == checker.Incomplete:
		return "lacks " + b.Symbol
	case b.Kind == checker.Cycle:
		return "closes a cycle of imports with " + b.Symbol
	case b.Kind == checker.Unused:
		return "has no use left for " + b.Symbol
	case isChanged:
		return "uses it"
	case b.Kind == checker.Mismatch:
		return "uses " + b.Symbol + " in a way that no longer fits"
	}
	return "uses " + b.Symbol + ", which is no longer there"
}

func (b breakWith) wayOut(s *gate.Subject) step.Step {
	other := b.with.name()
	allow := gate.Allow(Assumption, b.Ours.Path)
	switch {
	case b.Kind == checker.Taken:
		return b.wayOutOfSeries(s)
	case b.with.isMergedIn && hasBaseChangedSince(s, b.Theirs.Path):
		return step.Say("bring %s in, which has changed %s again, and %s if it still fails", s.Lane.Base.Name, b.Theirs.Path, b.repair()).Run(bringBaseIn(s))
	case b.with.isMergedIn:
		return step.Say("%s", b.repair()).Or(allow)
	case b.with.isBase && b.Kind == checker.Doubled && b.Ours.Path != b.Theirs.Path:
		return step.Join(step.Say("rename this one, or bring %s in (", other), bringBaseIn(s), step.Say(") and keep one"))
	case b.with.isBase:
		return step.Say("bring %s in, and %s", other, b.repair()).Run(bringBaseIn(s))
	case b.Kind == checker.Doubled && b.Ours.Path != b.Theirs.Path:
		return step.Say("rename one, or use the other lane's").Or(allow)
	case b.User == breaks.They:
		return step.Say("keep the old form working until %s lands", other).Or(allow)
	case isUncommitted(b.with.lane, b.Theirs.Path), s.Lane.OnBase():
		return step.Say("agree on it with %s", other).Or(allow)
	}
	buildOn := step.Say("build on it, and %s", b.repair()).Run(mergeCommand(s.Lane, gate.Revision(b.with.lane)))
	// In code the two may be different things with one name. An import, a case or a key can only be kept once.
	if b.Kind == checker.Doubled && !data.Checker.Reads(b.Ours.Path) {
		return step.Join(step.Say("rename this one if the two differ; else "), buildOn)
	}
	return buildOn
}

// bringBaseIn is the update for a break. An update overwrites no staged file, so a commit to one that the base has changed goes first.
func bringBaseIn(s *gate.Subject) step.Step {
	isInTheWay := func(change gitops.Change) bool { return hasBaseChangedSince(s, change.Path) }
	if s.View == gate.Index && slices.ContainsFunc(s.Changes, isInTheWay) {
		return step.SaveFirst().Then(updateCommand(s))
	}
	return updateCommand(s)
}

// repair says what to do once both sides are in the lane.
func (b breakWith) repair() string {
	switch {
	case b.Kind == checker.Doubled:
		return "keep one " + b.Symbol
	case b.Kind == checker.Cycle:
		return "take one import out of the cycle"
	case b.User == breaks.They:
		return "update the use in " + b.Theirs.Path
	case b.User == breaks.Both:
		return "mend this file"
	}
	return "update this use"
}

func (b breakWith) wayOutOfSeries(s *gate.Subject) step.Step {
	other := b.with.name()
	allow := gate.Allow(Sequence, b.Ours.Path)
	isNumber := b.Ours.Path == b.Theirs.Path
	follow := "set down_revision to the revision of " + b.TheirHolder
	switch {
	case b.with.standing(s, b.Ours.Path, b.Theirs.Path).Rank == gate.First:
		return step.Say("go on: this lane came first, so %s should give way", other)
	case isNumber:
		return step.Say("give %s a number that neither side has", b.OurHolder).Or(allow)
	case b.with.isMergedIn:
		return step.Say("%s", follow).Or(allow)
	case b.with.isBase:
		return step.Say("bring %s in, and %s", other, follow).Run(bringBaseIn(s))
	}
	return step.Say("build on that lane, and %s", follow).Or(allow)
}
