package tested

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// The bounds of the record. The oldest breaks and passes go first.
const (
	maxBreaks    = 100
	maxPasses    = 20
	maxLogLines  = 20
	maxLineRunes = 300
)

// Record replaces what was known of the lanes that were tried. An older break stays
// unless all of its lanes that are still open were among them. What the base's own test found, only that test replaces.
func Record(r *gitops.Repo, o Outcome) error {
	unlock, err := r.Store.Lock("tested")
	if err != nil {
		return err
	}
	defer unlock()
	old := Read(r)
	results := Results{Last: cmp.Or(o.run(), old.Last)}
	for _, b := range o.Breaks {
		b.Typed = o.isTyped()
		results.Breaks = append(results.Breaks, b.redacted())
	}
	results.Breaks = append(results.Breaks, o.unanswered(r, old.Breaks)...)
	results.Breaks = results.Breaks[:min(len(results.Breaks), maxBreaks)]
	results.Passes = old.Passes
	if o.isProof() {
		results.Passes = slices.Concat(o.Passes, slices.DeleteFunc(old.Passes, o.replaces))
	}
	results.Passes = results.Passes[:min(len(results.Passes), maxPasses)]
	results.Stalls = o.stalls(old.Stalls)
	if err := write(r, results); err != nil {
		return fmt.Errorf("cannot record what the test found: %w", err)
	}
	return nil
}

func (o Outcome) isTyped() bool { return o.Test != o.BaseTest }

// isProof reports whether the test was the one that a landing goes by: the base's own, or any if it has none.
func (o Outcome) isProof() bool { return o.BaseTest == "" || !o.isTyped() }

// stalls keeps the older ones of other lanes, unless a newer base has failed.
func (o Outcome) stalls(old []Stall) []Stall {
	var stalls []Stall
	for _, stall := range old {
		isStillTrue := o.FailingBase == "" || o.FailingBase == stall.Base
		isAnswered := stall.Lane.among(o.Tried) >= 0 && (stall.Typed || o.isProof())
		if isStillTrue && !isAnswered {
			stalls = append(stalls, stall)
		}
	}
	if o.FailingBase != "" {
		for _, side := range o.Tried {
			stalls = append(stalls, Stall{Lane: side, Base: o.FailingBase, Typed: o.isTyped()})
		}
	}
	return stalls
}

// replaces reports whether all of a pass's lanes were tried again.
func (o Outcome) replaces(p Pass) bool {
	return !slices.ContainsFunc(p.Lanes, func(side Side) bool { return side.among(o.Tried) < 0 })
}

// unanswered keeps the breaks that have an open lane which was not tried, or not by a test that can clear them.
func (o Outcome) unanswered(r *gitops.Repo, breaks []Break) []Break {
	find := sync.OnceValues(func() (*gitops.Lanes, error) {
		r.Refresh()
		return lane.Find(r, lane.Options{Base: string(o.base())})
	})
	isLeftOut := func(side Side) bool {
		if side.among(o.Tried) >= 0 {
			return false
		}
		lanes, err := find()
		return err != nil || side.find(lanes.List) != nil
	}
	var kept []Break
	for _, b := range breaks {
		needsBaseTest := !b.Typed && !o.isProof()
		if needsBaseTest || slices.ContainsFunc(b.Lanes, isLeftOut) {
			kept = append(kept, o.followed(b))
		}
	}
	return kept
}

// base returns the base on which the lanes were tested, or "" if none was.
func (o Outcome) base() gitops.OID {
	switch {
	case len(o.Passes) > 0:
		return o.Passes[0].Base
	case len(o.Breaks) > 0:
		return o.Breaks[0].Base
	}
	return ""
}

// followed gives a break's sides the commits and files that their lanes have now, by which they are known once they land.
func (o Outcome) followed(b Break) Break {
	for i, side := range b.Lanes {
		if at := side.among(o.Tried); at >= 0 {
			b.Lanes[i] = o.Tried[at]
			b.Lanes[i].Content = side.Content
			b.Lanes[i].Changed = o.Tried[at].Content != side.Content
		}
	}
	return b
}

// redacted takes out likely secrets, and then cuts the log, so that no part of a secret is left by the cut.
func (b Break) redacted() Break {
	shown := shortened(secret.Redact(b.Command))
	b.Withheld = shown != b.Command
	b.Command = shown
	if len(b.Log) == 0 {
		return b
	}
	lines := strings.Split(secret.Redact(strings.Join(b.Log, "\n")), "\n")
	b.Log = nil
	for _, line := range lines[:min(len(lines), maxLogLines)] {
		b.Log = append(b.Log, shortened(line))
	}
	return b
}

func shortened(line string) string {
	runes := []rune(line)
	if len(runes) <= maxLineRunes {
		return line
	}
	return string(runes[:maxLineRunes]) + "…"
}
