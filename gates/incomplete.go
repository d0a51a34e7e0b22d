package gates

import (
	"errors"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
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
func unjudgedFile(s *Subject, g gate.Gate, file *gate.Unjudged) Finding {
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
func gravestLevel(s *Subject, g gate.Gate, path string) Level {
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

// Incomplete turns a gate's error into findings, one for each cause.
func Incomplete(s *Subject, g gate.Gate, err error) []Finding {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var findings []Finding
		for _, each := range joined.Unwrap() {
			findings = append(findings, Incomplete(s, g, each)...)
		}
		return slices.CompactFunc(findings, func(a, b Finding) bool { return a.Message == b.Message })
	}
	var file *gate.Unjudged
	if errors.As(err, &file) {
		return []Finding{unjudgedFile(s, g, file)}
	}
	obstacle := &gate.Obstacle{}
	errors.As(err, &obstacle)
	return []Finding{{
		Rule: g.Incomplete().ID, Level: obstacle.Level, Path: obstacle.Path, Line: obstacle.Line,
		Message: strings.Join(strings.Fields(err.Error()), " "), Next: obstacle.Next.Else(remedy(s.Repo, err)),
	}}
}

// remedy names the fetch that a shallow or partial clone needs.
func remedy(repo *gitops.Repo, err error) step.Step {
	if errors.Is(err, gitops.ErrShallow) {
		return step.Git("fetch", "--unshallow")
	}
	if remote := repo.PartialRemote(); remote != "" {
		return step.Say("this partial clone lacks content, and git gm never downloads").Run(step.Git("fetch", "--refetch", "--no-filter", remote))
	}
	if repo.Shallow {
		return step.Git("fetch", "--unshallow")
	}
	return step.GM("doctor")
}
