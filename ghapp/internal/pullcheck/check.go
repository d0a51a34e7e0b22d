package pullcheck

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"gitgm/gates"
)

// Conclusion is how a check ends. Only Failure holds up a merge.
type Conclusion string

// The conclusions.
const (
	Success Conclusion = "success"
	Neutral Conclusion = "neutral"
	Failure Conclusion = "failure"
)

// Weight is higher for a graver conclusion.
func (c Conclusion) Weight() int { return slices.Index([]Conclusion{Success, Neutral, Failure}, c) }

// Check is one check run.
type Check struct {
	Name           string
	Conclusion     Conclusion
	Title, Summary string
	Annotations    []Annotation
	// Button, when not empty, identifies the waivers that the Allow button would let count.
	Button string
}

// WithoutDetails is the check with none of the repository's text, for when GitHub rejects some of that.
// It has no button, since it does not show what a press would allow.
func (c Check) WithoutDetails() Check {
	return Check{Name: c.Name, Conclusion: c.Conclusion, Title: c.Title, Summary: "GitHub did not accept the details. To see them: `git gm check`\n"}
}

// Annotation is a finding at a line. Its Level is notice, warning or failure.
type Annotation struct {
	Path                  string
	Line                  int
	Level, Title, Message string
}

// Verdict is all that is said of one pull request.
type Verdict struct {
	Checks []Check
	// Findings are those that count, at the levels that they have here.
	Findings []gates.Finding
	// Touches lists the other pull requests that it rests on.
	Touches []int
	// Offers has the waivers behind each Button.
	Offers map[string][]string
}

// Worst returns the gravest conclusion.
func (v Verdict) Worst() Conclusion {
	worst := Success
	for _, check := range v.Checks {
		if check.Conclusion.Weight() > worst.Weight() {
			worst = check.Conclusion
		}
	}
	return worst
}

// Gravest joins the verdicts of pull requests that have one head. Checks belong
// to the commit, so one with a lax base must not pass it for the others.
func Gravest(verdicts []Verdict) []Check {
	checks := slices.Clone(verdicts[0].Checks)
	for _, verdict := range verdicts[1:] {
		for i, check := range verdict.Checks {
			if check.Conclusion.Weight() > checks[i].Conclusion.Weight() {
				checks[i] = check
			}
		}
	}
	return checks
}

// Digest names values, which must hold no pointers, in few enough letters for a button's identifier.
func Digest(values ...any) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", values))
	return fmt.Sprintf("%x", sum[:10])
}

// checkKind is one of the checks. It reports the gates of one topic.
type checkKind struct {
	name  string
	topic gates.Topic
	// clean is its title when it has nothing to report.
	clean string
}

var checkKinds = []checkKind{
	{"overlap", gates.AboutOverlap, "No overlap stands in its way"},
	{"duplicate", gates.AboutCode, "Nothing is written twice"},
	{"plan", gates.AboutPlan, "Nothing departs from the plan"},
	{"completion", gates.AboutCompletion, "Nothing is left half done"},
}

func (k checkKind) fullName() string { return "git gm / " + k.name }
