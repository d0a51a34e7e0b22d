package ghapp

import (
	"bytes"
	"encoding/gob"
	"slices"

	"gitgm/ghapp/internal/pullcheck"
	"gitgm/gitops"
)

// stateVersion starts the stored form. Any other is taken for no state, and worked out again.
const stateVersion = "gm-app-state 1\n"

// state is what is known of one repository. It spares API calls and work; only Allowed cannot be rebuilt.
type state struct {
	// Listed is set once all open pull requests have been read.
	Listed bool
	Pulls  map[int]*pull
	// CloneURL is the last that GitHub gave.
	CloneURL string
	// Bases and Ledger are the tips that the verdicts take into account.
	Bases  map[string]gitops.OID
	Ledger gitops.OID
	// Outbox has the checks that GitHub still lacks, by commit. Serial numbers its entries.
	Outbox map[gitops.OID]*outgoing
	Serial int
	// Writing is set while the outbox is worked off. Found set, it means that GitHub may have more than the outbox knows.
	Writing bool
}

// pull is an open pull request, and how its checks stand.
type pull struct {
	pullcheck.Pull
	// Due is set until its verdict is up to date. Changed is set until those that it now touches are due too.
	Due, Changed bool
	// Touches lists the pull requests that its verdict speaks of.
	Touches []int
	// Shown is the digest of the checks that GitHub has, or will have once the outbox is empty. It is empty for none.
	Shown string
	// JudgedOn is the trunk's tip at its last verdict, and Record the digest of its claims and waivers.
	JudgedOn gitops.OID
	Record   string
	// Clean is set when that verdict had no finding.
	Clean bool
	// Round is the delivery that last asked for a re-run.
	Round string
	// Offers has the waivers behind each Allow button, and Allowed who let each waiver count.
	Offers  map[string][]string
	Allowed map[string]string
	// Misses counts the passes that could not fetch its head, or judge it.
	Misses int
}

func decodeState(stored []byte) *state {
	s := &state{}
	if body, ok := bytes.CutPrefix(stored, []byte(stateVersion)); !ok || gob.NewDecoder(bytes.NewReader(body)).Decode(s) != nil {
		s = &state{}
	}
	if s.Pulls == nil {
		s.Pulls = map[int]*pull{}
	}
	if s.Bases == nil {
		s.Bases = map[string]gitops.OID{}
	}
	if s.Outbox == nil {
		s.Outbox = map[gitops.OID]*outgoing{}
	}
	for _, o := range s.Outbox {
		o.Unsure = o.Unsure || s.Writing
	}
	s.Writing = false
	return s
}

func (s *state) encode() ([]byte, error) {
	stored := bytes.NewBufferString(stateVersion)
	err := gob.NewEncoder(stored).Encode(s)
	return stored.Bytes(), err
}

// where returns the pull requests that match, the newest first.
func (s *state) where(matches func(*pull) bool) []*pull {
	var found []*pull
	for _, p := range s.Pulls {
		if matches(p) {
			found = append(found, p)
		}
	}
	slices.SortFunc(found, func(a, b *pull) int { return b.Number - a.Number })
	return found
}

func (s *state) withHead(head gitops.OID) []*pull {
	return s.where(func(p *pull) bool { return p.Head == head })
}

// record takes in what GitHub says of an open pull request.
func (s *state) record(now pullcheck.Pull) {
	known := s.Pulls[now.Number]
	switch {
	case known == nil:
		// At first sight of a repository nothing counts as a change.
		s.Pulls[now.Number] = &pull{Pull: now, Due: s.Listed, Changed: s.Listed}
	case known.Pull != now:
		s.markDependentsDue(known)
		if known.Head != now.Head {
			known.Shown = ""
			known.Round = ""
			known.Misses = 0
		}
		known.Pull = now
		known.Due = true
		known.Changed = true
	}
}

// remove takes in that a pull request is closed.
func (s *state) remove(number int) {
	if known := s.Pulls[number]; known != nil {
		s.markDependentsDue(known)
		delete(s.Pulls, number)
	}
}

// markDependentsDue makes due the pull requests whose verdicts rest on this one as it was.
func (s *state) markDependentsDue(was *pull) {
	s.makeDue(was.Touches)
	for _, other := range s.Pulls {
		other.Due = other.Due || other.Head == was.Head || slices.Contains(other.Touches, was.Number)
	}
}

func (s *state) makeDue(numbers []int) {
	for _, number := range numbers {
		if p := s.Pulls[number]; p != nil {
			p.Due = true
		}
	}
}
