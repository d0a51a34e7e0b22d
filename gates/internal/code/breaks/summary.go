package breaks

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/once"
)

// summary joins the outlines of a side's files. An audit compares every pair of
// hundreds of lanes, and nearly all pairs are told apart by their summaries alone.
type summary struct {
	touched, taken hashSet
	// minded are the keys that the side takes or avoids.
	minded hashSet
	// edited and deleted hold paths.
	edited, deleted hashSet
	outlines        []fileFacts[outline]
}

type (
	summaryKey   struct{ checker *checker.Checker }
	usedWordsKey struct{ checker *checker.Checker }
)

// areApart is true only if a comparison of the sides file by file would find no suspect, and nothing that cannot be read.
func (c *comparison) areApart() bool {
	ours, errOurs := c.summaryOf(c.Ours)
	theirs, errTheirs := c.summaryOf(c.Theirs)
	if errOurs != nil || errTheirs != nil {
		return false
	}
	return !c.mayRelyOn(c.Ours, ours, theirs) && !c.mayRelyOn(c.Theirs, theirs, ours)
}

// mayRelyOn reports whether what a side adds meets what the other touches, takes or deletes.
func (c *comparison) mayRelyOn(side *Side, own, other *summary) bool {
	if own.minded.meets(other.taken) || own.edited.meets(other.deleted) {
		return true
	}
	if other.touched == "" {
		return false
	}
	used, err := c.usedWordsOf(side, own)
	return err != nil || used.meets(other.touched)
}

func (c *comparison) summaryOf(side *Side) (*summary, error) {
	return once.Get(side.read, summaryKey{c.checker}, func() (*summary, error) {
		outlines, err := c.finder.outlinesOf(side, c.checker)
		var edited, deleted []uint32
		for _, change := range side.changesFor(c.checker) {
			if change.New.Exists() {
				edited = append(edited, hashOf(change.Path))
			} else {
				deleted = append(deleted, hashOf(change.Path))
			}
		}
		taken := joined(outlines, func(o outline) hashSet { return o.Taken })
		avoided := joined(outlines, func(o outline) hashSet { return o.Avoided })
		return &summary{
			touched:  joined(outlines, func(o outline) hashSet { return o.Touched }),
			taken:    taken,
			minded:   newHashSet(append(taken.list(), avoided.list()...)),
			edited:   newHashSet(edited),
			deleted:  newHashSet(deleted),
			outlines: outlines,
		}, err
	})
}

// usedWordsOf joins all by which usersIn may suspect one of a side's files.
func (c *comparison) usedWordsOf(side *Side, own *summary) (hashSet, error) {
	return once.Get(side.read, usedWordsKey{c.checker}, func() (hashSet, error) {
		all, err := c.finder.mentionsOf(side, c.checker)
		var words []uint32
		for _, file := range all {
			words = append(words, scopeKey(file.Path))
			words = append(words, file.Facts.Added.list()...)
		}
		for _, file := range own.outlines {
			for _, a := range file.Facts.Aliases {
				words = append(words, a.Means.list()...)
			}
		}
		return newHashSet(words), err
	})
}
