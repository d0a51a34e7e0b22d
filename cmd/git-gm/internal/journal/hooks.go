package journal

import (
	"maps"
	"slices"
	"time"
)

// keptRuns is how many of a hook's latest latencies are kept.
const keptRuns = 32

// Run is one run of a hook.
type Run struct {
	// Hook is "pre-commit", or a client and an event: "claude before-edit".
	Hook    string
	Took    time.Duration
	Refused bool
	// Failure is the hook's own, if any.
	Failure error
}

// HookStats sums up the runs of one hook. Median and Slowest are of the latest runs.
type HookStats struct {
	Hook      string    `json:"hook"`
	Runs      int       `json:"runs"`
	Refused   int       `json:"refused"`
	Failed    int       `json:"failed"`
	MedianMS  float64   `json:"median_ms"`
	SlowestMS float64   `json:"slowest_ms"`
	LastRun   time.Time `json:"last_run"`
}

type hookRecord struct {
	HookStats
	Micros []int64 `json:"micros"`
}

// CountRun records a run, and logs its failure.
func (j Journal) CountRun(run Run) {
	if run.Failure != nil {
		j.Logger("hooks").Error("the hook failed", "hook", run.Hook, "cause", run.Failure.Error())
	}
	// A hook must not fail for its own figures.
	_ = Update(j, "hooks", func(records *map[string]hookRecord) {
		if *records == nil {
			*records = map[string]hookRecord{}
		}
		record := (*records)[run.Hook]
		record.Hook = run.Hook
		record.Runs++
		record.LastRun = time.Now().UTC()
		if run.Refused {
			record.Refused++
		}
		if run.Failure != nil {
			record.Failed++
		}
		record.Micros = append(record.Micros[max(0, len(record.Micros)+1-keptRuns):], run.Took.Microseconds())
		(*records)[run.Hook] = record
	})
}

// Hooks returns the figures of every hook that has run, by name.
func (j Journal) Hooks() []HookStats {
	var all []HookStats
	records := Load[map[string]hookRecord](j, "hooks")
	for _, name := range slices.Sorted(maps.Keys(records)) {
		record := records[name]
		slices.Sort(record.Micros)
		if len(record.Micros) > 0 {
			record.MedianMS = float64(record.Micros[len(record.Micros)/2]) / 1000
			record.SlowestMS = float64(slices.Max(record.Micros)) / 1000
		}
		all = append(all, record.HookStats)
	}
	return all
}
