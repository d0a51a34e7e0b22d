package similar

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

var refitFlag = flag.Bool("refit", false, "let TestRefit rewrite the tables in fitted/")

// TestRefit fits the weights to the written and the real cases, and writes them.
func TestRefit(t *testing.T) {
	if !*refitFlag {
		t.Skip("needs -refit, -bases and -clones; see docs/accuracy.md")
	}
	bases := readBases(t)
	fitted().common = commonTerms(bases)
	m := fit(allTrials(t, bases), "")

	weights := "# Written by TestRefit. A signal, its weight in the order, and its weight in the decision.\n"
	for i, s := range signals {
		weights += fmt.Sprintf("%-28s %6.2f %6.2f\n", s.name, m.order[i], m.decide[i])
	}
	weights += fmt.Sprintf("# A stranger's score, and the confidence that makes a finding.\n%-28s %6.2f %6.2f\n", "threshold", m.stranger, m.threshold)

	byCount := map[int][]string{}
	for term, count := range fitted().common {
		byCount[count] = append(byCount[count], term)
	}
	common := "# Written by TestRefit. How many of 1,000 ordinary functions have each term, with tabs between.\n"
	for _, count := range slices.Sorted(maps.Keys(byCount)) {
		common += fmt.Sprintf("%d\t%s\n", count, strings.Join(slices.Sorted(slices.Values(byCount[count])), "\t"))
	}
	for name, content := range map[string]string{"fitted/weights.txt": weights, "fitted/common.txt": common} {
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// commonTerms averages the bases' frequencies, of the terms that are in more than one base.
func commonTerms(bases map[string]*corpus) map[string]int {
	const least = 4
	common := map[string]int{}
	for _, base := range bases {
		for term := range base.postings {
			share := 0
			holders := 0
			for _, other := range bases {
				share += 1000 * ordinaryFunctions * other.Frequency(term) / other.Functions()
				holders += min(1, other.Frequency(term))
			}
			if count := share / 1000 / len(bases); count >= least && holders > 1 && !strings.ContainsAny(term, "\t\n ") {
				common[term] = count
			}
		}
	}
	return common
}

func allTrials(t testing.TB, bases map[string]*corpus) []*trial {
	return slices.Concat(realTrials(t), caseTrials(t, ownCases(t), bases), ownTrials(bases, fullSample))
}

// caution is how far above even odds a finding starts. It trades rewrites named against false alarms.
const caution = 0.35

// fit learns a model, leaving out one group of signals.
func fit(trials []*trial, without string) *model {
	m := &model{}
	m.order = descend(without, 0.002, func(w, gradient *vector) { orderGradient(trials, w, gradient) })
	var strangers []float64
	for _, t := range trials {
		m.sort(t.ranked)
		if !t.small && t.kind == rewrite && len(t.ranked) > leaders {
			strangers = append(strangers, t.ranked[leaders].score)
		}
	}
	m.stranger = quantile(strangers, 0.5)
	for _, t := range trials {
		m.sort(t.ranked)
	}
	examples := decisionExamples(trials)
	bias := 0.0
	m.decide = descend(without, 0.0003, func(w, gradient *vector) {
		var slope, curve float64
		for _, e := range examples {
			p := 1 / (1 + math.Exp(-bias-w.dot(e.signals)))
			slope += e.weight * (p - e.label)
			curve += e.weight * p * (1 - p)
			gradient.addScaled(e.signals, e.weight*(p-e.label))
		}
		bias -= slope / (curve + 0.05)
	})
	m.threshold = caution - bias
	return m
}

// orderGradient is that of the loss of a softmax over each duplicate's candidates.
func orderGradient(trials []*trial, w, gradient *vector) {
	var sum vector
	count := 0.0
	for _, t := range trials {
		// A real duplicate often has several twins, of which its row names one.
		weight := map[string]float64{rewrite: 1, removed: 0.3}[t.kind]
		if t.small || weight == 0 || t.target == nil {
			continue
		}
		var total float64
		for _, c := range t.ranked {
			c.signals[marginSignal] = 0
			c.score = math.Exp(w.dot(&c.signals))
			total += c.score
		}
		for _, c := range t.ranked {
			if share := c.score / total; share > 1e-4 {
				sum.addScaled(&c.signals, weight*share)
			}
		}
		sum.addScaled(&t.target.signals, -weight)
		count += weight
	}
	gradient.addScaled(&sum, 1/count)
}

type example struct {
	signals       *vector
	label, weight float64
}

// decisionExamples takes the candidate that a trial's label is about, or else its best one.
func decisionExamples(trials []*trial) []example {
	var examples []example
	var total float64
	for _, t := range trials {
		candidates := t.contenders()
		if t.kind == rewrite || t.isReal() {
			candidates = slices.DeleteFunc(candidates, func(c *compared) bool { return !t.right[c] })
		}
		if len(candidates) > 0 {
			isDuplicate := t.kind == rewrite || t.kind == removed || t.kind == trueAlarm
			examples = append(examples, example{&candidates[0].signals, is(isDuplicate), t.weight()})
			total += t.weight()
		}
	}
	for i := range examples {
		examples[i].weight /= total
	}
	return examples
}

// weight keeps the numerous kinds of trial from drowning the others.
func (t *trial) weight() float64 {
	weight, listed := trialWeights[t.kind]
	switch {
	case t.small && listed:
		return smallRewrite
	case listed:
		return weight
	}
	return otherCase
}

const (
	smallRewrite = 0.5
	otherCase    = 1.5
)

var trialWeights = map[string]float64{rewrite: 1.4, removed: 0.7, trueAlarm: 0.27, falseAlarm: 0.3, orphan: 0.2, ownFunction: 0.1, twin: 0}

// descend minimizes a loss plus decay times the weights' squares, with no weight below zero.
func descend(without string, decay float64, addGradient func(w, gradient *vector)) vector {
	const steps, rate, momentum = 400, 1.0, 0.95
	var w, velocity vector
	for range steps {
		var gradient vector
		addGradient(&w, &gradient)
		for i := range w {
			if signals[i].group != without {
				velocity[i] = momentum*velocity[i] - rate*(gradient[i]+decay*w[i])
				w[i] = max(0, w[i]+velocity[i])
			}
		}
	}
	return w
}

func (v *vector) addScaled(other *vector, factor float64) {
	for i := range v {
		v[i] += factor * other[i]
	}
}

func quantile(values []float64, q float64) float64 {
	slices.Sort(values)
	return values[int(q*float64(len(values)-1))]
}
