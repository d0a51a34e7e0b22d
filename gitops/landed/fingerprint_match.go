package landed

import (
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/internal/set"
)

// The shares of some work's lines that decide whether a commit holds it. docs/accuracy.md has what they give on real history.
const (
	// keptShare of the added lines must be there; namedKeptShare where the commit's message names the work.
	keptShare      = 2.0 / 3
	namedKeptShare = 1.0 / 3
	// droppedShare may be missing with nothing in their place.
	droppedShare = 0.2
	// partShare is enough to tell the user of.
	partShare = 0.25
	// fewLines may all be rewritten by a squash that names the work.
	fewLines = 2
	// maxMovedSearch bounds the files in which one that has moved is looked for.
	maxMovedSearch = 50
)

// tally counts the lines of some work, and how many of them a commit holds. A removed line is held where it is absent.
type tally struct {
	added, addedHeld     float64
	removed, removedHeld float64
}

func (t *tally) add(other tally) {
	t.added += other.added
	t.addedHeld += other.addedHeld
	t.removed += other.removed
	t.removedHeld += other.removedHeld
}

func (t tally) lines() float64   { return t.added + t.removed }
func (t tally) held() float64    { return t.addedHeld + t.removedHeld }
func (t tally) missing() float64 { return t.lines() - t.held() }

// unheld counts the added lines that are missing.
func (t tally) unheld() float64 { return t.added - t.addedHeld }

// telling gives the lines that tell most: any edit of a line removes it, so removals count only where nothing was added.
func (t tally) telling() (held, of float64) {
	if t.added > 0 {
		return t.addedHeld, t.added
	}
	return t.removedHeld, t.removed
}

// in estimates how many of the sampled marks a set has.
func (s Sample) in(marks markSet) float64 {
	found := 0
	for _, mark := range s.Marks {
		if marks[mark] {
			found++
		}
	}
	if found == 0 {
		return 0
	}
	return float64(s.Of*found) / float64(len(s.Marks))
}

func (p Part) tally(marks markSet) tally {
	removed := float64(p.Removed.Of)
	return tally{added: float64(p.Added.Of), addedHeld: p.Added.in(marks), removed: removed, removedHeld: removed - p.Removed.in(marks)}
}

// match is how some work fares in a move from one commit to another.
type match struct {
	before, after tally
	// rewritten counts the missing lines in whose files the move put others.
	rewritten float64
	// foreign counts the lines that the move added to the work's files, and that are not the work's.
	foreign float64
	// lost counts the lines that it took out of those files, and replaced is set if it gave a new file of the work other content.
	lost     float64
	replaced bool
	// echo is the share of the work's words that the move brought.
	echo float64
	// lacksLast is set when the work has several commits, and no line of the last is there.
	lacksLast bool
	// omittedFiles and omittedCommits count the lines of those that left no trace.
	omittedFiles, omittedCommits float64
	// undone is set when the move took out all that one of the work's commits did.
	undone bool
	// outdated is set when the move brought lines that the work itself went on to replace.
	outdated bool
}

// unit is one file, or one commit, of some work.
type unit struct {
	before, after tally
	// foreign counts the lines that a move added to the unit's files, and that are not the work's.
	foreign float64
}

func (u unit) isOmitted() bool {
	held, _ := u.after.telling()
	return held == 0 && (u.foreign < 1 || u.after.added == 0)
}

// match compares two commits. The changes between them, if given, are searched for files that have moved.
func (m *marker) match(work *Fingerprint, from, to gitops.OID, changes []gitops.Change) match {
	found := match{echo: m.echo(work, from, to)}
	files := map[string]unit{}
	commits := map[int]unit{}
	for _, part := range work.Parts {
		before, after := m.versions(part, from, to, changes)
		was := part.tally(before)
		is := part.tally(after)
		found.before.add(was)
		found.after.add(is)
		found.outdated = found.outdated || part.Interim.in(after) > part.Interim.in(before)

		file, seen := files[part.Path]
		if !seen && part.Grain == byLine {
			file.foreign = float64(len(after.without(before)))
			found.lost += float64(len(before.without(after)))
		}
		isNewFile := part.Grain != byLine && part.Removed.Of == 0
		found.replaced = found.replaced || isNewFile && len(after) > 0
		file.foreign -= max(0, is.addedHeld-was.addedHeld)
		file.after.add(is)
		files[part.Path] = file

		commit := commits[part.Commit]
		commit.before.add(was)
		commit.after.add(is)
		commits[part.Commit] = commit
	}
	for _, part := range work.Parts {
		commit := commits[part.Commit]
		file := files[part.Path]
		// A line can stand in for only one that is missing.
		ofOthers := file.after.unheld() - commit.after.unheld()
		commit.foreign += max(0, file.foreign-max(0, ofOthers))
		commits[part.Commit] = commit
	}
	lastHeld, _ := commits[work.Commits()-1].after.telling()
	found.lacksLast = len(commits) > 1 && lastHeld == 0
	for _, file := range files {
		found.foreign += max(0, file.foreign)
		found.rewritten += min(max(0, file.foreign), file.after.unheld())
		if file.isOmitted() {
			found.omittedFiles += file.after.lines()
		}
	}
	for _, commit := range commits {
		if commit.isOmitted() {
			found.omittedCommits += commit.after.lines()
			found.undone = found.undone || commit.before.missing() == 0 && commit.after.missing() > 0
		}
	}
	return found
}

// versions returns the marks of a part's file before and after a move.
func (m *marker) versions(part Part, from, to gitops.OID, changes []gitops.Change) (before, after markSet) {
	now := m.at(to, part.Path)
	before = m.marks(m.at(from, part.Path), part.Grain)
	after = m.marks(now, part.Grain)
	if now.Exists() || part.Added.Of == 0 || len(changes) > maxMovedSearch {
		return before, after
	}
	best := 0.0
	for _, change := range changes {
		old := m.marks(change.Old, part.Grain)
		moved := m.marks(change.New, part.Grain)
		if gain := part.Added.in(moved) - part.Added.in(old); gain > best {
			best = gain
			before = old
			after = moved
		}
	}
	return before, after
}

func (m match) gains() bool {
	return m.after.addedHeld > m.before.addedHeld || m.after.removedHeld > m.before.removedHeld
}

func (m match) isWhole() bool { return m.after.missing() == 0 }

// isReviewed reports whether all of the work is there, but for what a review may change.
func (m match) isReviewed(named naming) bool {
	held, of := m.after.telling()
	slack := droppedShare * m.after.lines()
	if m.after.missing()-m.rewritten > max(1, slack) {
		return false
	}
	// Only a commit that says it took the last one may lack what an earlier state of the work lacks.
	mayBeEarlier := m.omittedCommits > 0 || m.outdated
	if mayBeEarlier && named < byCommit {
		return false
	}
	if m.isReworded() {
		return true
	}
	if named == unnamed {
		return held >= keptShare*of && m.omittedFiles == 0
	}
	isRewritten := named >= bySquash && of <= fewLines && m.rewritten >= of-held
	isKept := held >= namedKeptShare*of || isRewritten
	return isKept && max(m.omittedFiles, m.omittedCommits) <= slack
}

// isReworded reports whether the move put lines of the same words, and little else, in place of the work's very few.
func (m match) isReworded() bool {
	unheld := m.after.unheld()
	isInPlace := m.rewritten >= unheld && m.foreign <= unheld+1
	hasALine := m.after.addedHeld > m.before.addedHeld
	hasTheWords := m.echo == 1 || hasALine && m.echo >= 0.5
	return isInPlace && hasTheWords
}

// isPart reports whether the move brought enough of the work to be no accident.
func (m match) isPart() bool {
	was, _ := m.before.telling()
	held, of := m.after.telling()
	return held > was && held >= partShare*of
}

// isUndone reports whether the move took out most of what was left of the work, or one of its commits.
func (m match) isUndone() bool {
	was, _ := m.before.telling()
	held, _ := m.after.telling()
	return m.undone || held < was && held <= was/2
}

// isExactlyUndone reports whether the move took out all of the work, and did nothing else to its files.
func (m match) isExactlyUndone() bool {
	didMore := m.replaced || m.foreign > m.after.removed || m.lost > m.after.added
	return m.before.held() > 0 && m.after.held() == 0 && !didMore
}

// holds reports whether a commit's files have the work now, whole or with small changes.
func (m *marker) holds(commit gitops.OID, work *Fingerprint) bool {
	m.err = nil
	found := m.match(work, commit, commit, nil)
	return m.err == nil && found.isReviewed(unnamed)
}

// without returns the work less the lines that later work replaced, and whether there were any.
func (f *Fingerprint) without(later *Fingerprint) (rest *Fingerprint, overlaps bool) {
	rest = &Fingerprint{Parts: slices.Clone(f.Parts)}
	for i := range rest.Parts {
		part := &rest.Parts[i]
		for _, next := range later.Parts {
			if next.Path == part.Path && next.Grain == part.Grain {
				part.Added = part.Added.without(next.Removed)
				part.Removed = part.Removed.without(next.Added)
			}
		}
		overlaps = overlaps || part.Added.Of+part.Removed.Of < f.Parts[i].Added.Of+f.Parts[i].Removed.Of
	}
	return rest, overlaps
}

func (s Sample) without(other Sample) Sample {
	marks := markSet(set.Of(s.Marks)).without(set.Of(other.Marks))
	if len(marks) == 0 {
		return Sample{}
	}
	return Sample{Of: s.Of * len(marks) / len(s.Marks), Marks: marks}
}
