package similar

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"sync"
)

// ordinaryFunctions is the size of the imagined code that common.txt counts in.
const ordinaryFunctions = 1000

// Both tables are written by TestRefit.
var (
	//go:embed fitted/weights.txt
	weightsTable string
	//go:embed fitted/common.txt
	commonTable string
)

// model holds all that was fitted.
type model struct {
	order     vector // weights that put the original first
	decide    vector // weights that tell whether it is one
	threshold float64
	stranger  float64        // the usual score of the best candidate after the leaders
	common    map[string]int // how many ordinary functions have a term
}

var fitted = sync.OnceValue(func() *model {
	m := &model{common: map[string]int{}}
	weights := map[string][2]float64{}
	for line := range strings.Lines(weightsTable) {
		var name string
		var order, decide float64
		if _, err := fmt.Sscan(line, &name, &order, &decide); err == nil { // the other lines are comments
			weights[name] = [2]float64{order, decide}
		}
	}
	for i, s := range signals {
		m.order[i] = weights[s.name][0]
		m.decide[i] = weights[s.name][1]
	}
	m.stranger = weights["threshold"][0]
	m.threshold = weights["threshold"][1]
	for line := range strings.Lines(commonTable) {
		count, terms, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		if n, err := strconv.Atoi(count); err == nil {
			for term := range strings.SplitSeq(terms, "\t") {
				m.common[term] = n
			}
		}
	}
	return m
})

// vector has one number for each signal.
type vector [len(signals)]float64

func (v *vector) dot(other *vector) float64 {
	var sum float64
	for i := range v {
		sum += v[i] * other[i]
	}
	return sum
}
