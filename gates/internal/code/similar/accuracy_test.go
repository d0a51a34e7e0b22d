package similar

import (
	"flag"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"gitgm/gates/internal/code/source/sourcetest"
)

var (
	ablateFlag = flag.Bool("ablate", false, "also score without each group of signals")
	missesFlag = flag.Bool("misses", false, "list each wrong verdict")
)

// TestAccuracy scores the stored weights on the Go cases, whose base comes with every Go toolchain.
// The weights were fitted to these cases, so it guards against a regression and predicts nothing.
func TestAccuracy(t *testing.T) {
	bases := map[string]*corpus{"go": readBase(t, filepath.Join(sourcetest.GoTree(t), "cmd", "go", "internal"))}
	cases := slices.DeleteFunc(ownCases(t), func(c labelled) bool { return c.Base != "go" })
	var total tally
	total.score(fitted(), append(caseTrials(t, cases, bases), ownTrials(bases, 200)...))
	total.check(t, []bound{
		{"shortlisted", 0.97, 1}, {"first", 0.9, 1}, {"first three", 0.96, 1}, {"named", 0.75, 1}, {"small: named", 0.78, 1},
		{"flagged", 0, 0.06}, {"small: flagged", 0, 0.06}, {"base functions flagged", 0, 0.05},
	})
}

// TestAllBases scores all of the project's own cases by cross-validation, or other cases with the stored weights.
func TestAllBases(t *testing.T) {
	aims := []bound{{"first three", 0.8, 1}, {"named", 0.5, 1}, {"flagged", 0, 0.07}}
	bases := readBases(t)
	if *casesFlag != "" {
		var total tally
		total.score(fitted(), caseTrials(t, readCases(t, *casesFlag), bases))
		total.check(t, aims)
		return
	}
	trials := allTrials(t, bases)
	crossValidate(trials, "").check(t, append(aims, bound{"removed: named", 0.7, 1}, bound{"alarms: true", 0.65, 1}))
	for i, s := range signals {
		if *ablateFlag && (i == 0 || signals[i-1].group != s.group) {
			t.Logf("without %s: %s", s.group, crossValidate(trials, s.group))
		}
	}
}

// bound is the range in which the share of a measure must lie.
type bound struct {
	measure     string
	least, most float64
}

func (y *tally) check(t *testing.T, bounds []bound) {
	t.Helper()
	t.Log(y.String())
	for _, b := range bounds {
		if (*y)[b.measure][1] == 0 {
			t.Errorf("%s: nothing was measured", b.measure)
		} else if share := y.share(b.measure); share < b.least || share > b.most {
			t.Errorf("%s: %.1f%%, want %.0f%% to %.0f%%", b.measure, 100*share, 100*b.least, 100*b.most)
		}
	}
}

func crossValidate(trials []*trial, without string) *tally {
	var total tally
	for fold := range folds {
		training := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.fold == fold })
		held := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.fold != fold })
		total.score(fit(training, without), held)
	}
	return &total
}

// contenders are the candidates that may be called duplicates.
func (t *trial) contenders() []*compared {
	return slices.DeleteFunc(slices.Clone(t.ranked), func(c *compared) bool { return c.place >= contenders || t.exempt[c] })
}

// verdict gives the contender that the model is surest of.
func (t *trial) verdict(m *model) (best *compared, confidence float64) {
	confidence = math.Inf(-1)
	for _, c := range t.contenders() {
		if own := m.decide.dot(&c.signals); own > confidence {
			best = c
			confidence = own
		}
	}
	return best, confidence
}

// tally counts, for each measure, the hits and the trials.
type tally map[string][2]int

var measures = []string{
	"shortlisted", "first", "first three", "named", "flagged", "small: named", "small: flagged", "without the original: flagged", "base functions flagged",
	"removed: named", "alarms: true",
}

func (y *tally) count(measure string, hit bool) {
	if *y == nil {
		*y = tally{}
	}
	(*y)[measure] = [2]int{(*y)[measure][0] + int(is(hit)), (*y)[measure][1] + 1}
}

func (y *tally) share(measure string) float64 {
	return float64((*y)[measure][0]) / float64((*y)[measure][1])
}

func (y *tally) String() string {
	var report string
	for _, measure := range measures {
		if counts := (*y)[measure]; counts[1] > 0 {
			report += fmt.Sprintf("%s %d/%d (%.1f%%); ", measure, counts[0], counts[1], 100*y.share(measure))
		}
	}
	return report
}

func (y *tally) score(m *model, trials []*trial) {
	for _, t := range trials {
		m.sort(t.ranked)
		place := slices.IndexFunc(t.ranked, func(c *compared) bool { return t.right[c] })
		best, confidence := t.verdict(m)
		fires := confidence >= m.threshold
		named := fires && slices.ContainsFunc(t.contenders(), func(c *compared) bool {
			return t.right[c] && m.decide.dot(&c.signals) >= m.threshold-doubt
		})
		switch {
		case t.kind == removed:
			y.count("removed: named", named)
		case t.isReal():
			if t.target != nil && !t.exempt[t.target] && m.decide.dot(&t.target.signals) >= m.threshold {
				y.count("alarms: true", t.kind == trueAlarm)
			}
		case t.kind == orphan:
			y.count("without the original: flagged", fires)
		case t.kind == twin:
		case t.kind == ownFunction:
			y.count("base functions flagged", fires)
		case t.small && t.kind == rewrite:
			y.count("small: named", named)
		case t.small:
			y.count("small: flagged", fires)
		case t.kind == rewrite:
			y.count("shortlisted", place >= 0)
			y.count("first", place == 0)
			y.count("first three", place >= 0 && place < 3)
			y.count("named", named)
		default:
			y.count("flagged", fires)
		}
		if *missesFlag && !t.small && !t.isReal() && (t.kind == rewrite && !named || t.kind != rewrite && t.kind != twin && fires) {
			fmt.Printf("%s %s: target at %d, best %s %+.1f\n", t.kind, t.name, place+1, t.names[best], confidence-m.threshold)
		}
	}
}
