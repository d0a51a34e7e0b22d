package gates

import (
	"errors"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// repairs say how a file becomes readable, by the cause.
var repairs = []struct {
	cause  error
	advice string
}{
	{source.ErrTooLarge, "split it, or mark it linguist-generated in .gitattributes if a program wrote it"},
	{source.ErrEncoding, "save it as UTF-8"},
	{source.ErrTooDeep, "flatten it, or mark it linguist-generated in .gitattributes if a program wrote it"},
}

// unjudgedFile is a gate's finding for one file that it could not read.
func unjudgedFile(s *gate.Subject, g gate.Gate, file *gate.Unjudged) Finding {
	rule := g.Incomplete()
	next := step.Say("review it yourself").Run(gate.Allow(rule, file.Path))
	for _, repair := range repairs {
		if errors.Is(file, repair.cause) {
			next = step.Say("%s", repair.advice).Or(gate.Allow(rule, file.Path))
		}
	}
	return Finding{Rule: rule.ID, Level: gravestLevel(s, g, file.Path), Path: file.Path, Message: file.Error(), Next: next}
}

// gravestLevel is the most that a gate could have said of a file. Its silence weighs no more than that.
func gravestLevel(s *gate.Subject, g gate.Gate, path string) Level {
	gravest := gate.Note
	if source.IsTestFile(path, nil) {
		return gravest
	}
	for _, rule := range g.Rules {
		if s.Level(rule).Weight() > gravest.Weight() {
			gravest = s.Level(rule)
		}
	}
	return gravest
}
