package overlap

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// aboutCase is the About of a finding for two paths that differ only in case.
const aboutCase = "case"

// CaseCollisions is the part of Breaks that reads no code.
var CaseCollisions = gate.Gate{Name: "overlap", Topic: gate.AboutOverlap, Rules: []*gate.Rule{Conflict}, Run: sameButForCase}

// IsCaseCollision reports whether a finding is a conflict that git merges without a word, so that no merge decides it.
func IsCaseCollision(finding gate.Finding) bool {
	return finding.Rule == Conflict.ID && finding.About == aboutCase
}

// sameButForCase finds the paths that the lane adds, and that the base has or another lane adds in another case.
// With the base it is overlap/conflict too, since to bring the base in does not clear it.
func sameButForCase(s *gate.Subject) ([]gate.Finding, error) {
	if !s.On(Conflict) || s.Lane.Unrelated {
		return nil, nil
	}
	added := merge.NewPathsOf(s.Changes)
	if added.IsEmpty() {
		return nil, nil
	}
	findings, err := caseInBase(s, added)
	failures := []error{err}
	for _, other := range s.Others {
		found, err := caseInLane(s, added, other)
		findings = append(findings, found...)
		failures = append(failures, err)
	}
	return findings, errors.Join(failures...)
}

func caseInBase(s *gate.Subject, added merge.NewPaths) ([]gate.Finding, error) {
	collisions, err := added.CollisionsIn(s.Repo.FilesAt(s.Lane.Base.ID))
	if err != nil || len(collisions) == 0 {
		return nil, err
	}
	trial, err := merge.BaseTrial(s.Repo, s.Lane)
	if err != nil {
		return nil, err
	}
	base := &gitops.Lane{Name: s.Lane.Base.Name, Head: s.Lane.Base.ID}
	fork := s.Repo.FilesAt(s.Lane.Fork)
	var findings []gate.Finding
	for _, collision := range withoutRefused(s, trial, collisions) {
		isOwnRename := hasPath(fork, collision.Theirs) && !hasPath(s.Repo.FilesOf(s.Lane), collision.Theirs)
		if !isOwnRename {
			findings = append(findings, caseFinding(s, collision, base, "has"))
		}
	}
	return findings, nil
}

func caseInLane(s *gate.Subject, added merge.NewPaths, other *gitops.Lane) ([]gate.Finding, error) {
	collisions := slices.DeleteFunc(added.CollisionsWith(other.Changes), func(c merge.CaseCollision) bool {
		// Where the base has one of the spellings, the lane with the other is told about the base.
		base := s.Repo.FilesAt(s.Lane.Base.ID)
		isInBase := hasPath(base, c.Ours) || hasPath(base, c.Theirs)
		isRenamed := hasRespelt(s, s.Lane, other, c.Theirs) || hasRespelt(s, other, s.Lane, c.Ours)
		return isInBase || isRenamed
	})
	if len(collisions) == 0 || other.Unrelated {
		return nil, nil
	}
	trial, err := trialOf(s, s.Lane, other)
	if err != nil {
		return nil, err
	}
	var findings []gate.Finding
	for _, collision := range withoutRefused(s, trial, collisions) {
		files := slices.Concat(filesAt(s.Lane, collision.Ours), filesAt(other, collision.Theirs))
		standing := s.Against(other, files...)
		finding := caseFinding(s, collision, other, "adds")
		finding.Level = finding.Level.AtMost(standing.Limit())
		finding.Message += rankWords[standing.Rank]
		finding.Related[0].Path = filesAt(other, collision.Theirs)[0]
		if standing.Rank == gate.First {
			finding.Next = step.Say("go on, and let %s know", other.Name)
		}
		findings = append(findings, finding)
	}
	return findings, nil
}

// hasRespelt reports whether a lane has moved away a path that it inherited from the lane below it.
func hasRespelt(s *gate.Subject, upper, lower *gitops.Lane, path string) bool {
	return slices.Contains(upper.BuildsOn, lower.Name) && len(filesAt(upper, path)) > 0 && !hasPath(s.Repo.FilesOf(upper), path)
}

// withoutRefused drops the collisions that git refuses by itself, as when both rename one file. Those are told already.
func withoutRefused(s *gate.Subject, trial merge.Trial, collisions []merge.CaseCollision) []merge.CaseCollision {
	if len(trial.Paths) == 0 {
		return collisions
	}
	// If the trial fails, every collision is told.
	refused := merge.Paths(slices.DeleteFunc(merge.Try(s.Repo, trial)[0].Conflicts, func(c merge.Conflict) bool {
		return c.Kind != merge.FolderRename && c.Kind != merge.RenameRename
	}))
	return slices.DeleteFunc(collisions, func(c merge.CaseCollision) bool {
		return slices.ContainsFunc(refused, func(path string) bool { return isAtOrBelow(path, c.Ours) })
	})
}

func caseFinding(s *gate.Subject, collision merge.CaseCollision, other *gitops.Lane, verb string) gate.Finding {
	harm := fmt.Sprintf("%s and %s differ only in case, so macOS and Windows take them for one", collision.Ours, collision.Theirs)
	finding := gate.Finding{
		Rule: Conflict.ID, Path: collision.Ours, About: aboutCase,
		Message: fmt.Sprintf("%s; %s %s %s", harm, other.Name, verb, collision.Theirs),
		Next:    respell(s, collision, s.Repo.FilesOf(other)),
		Related: []gate.Related{{Lane: other.Name, Path: collision.Theirs}},
	}
	if inside := gitops.ChangesIn(s.Changes, collision.Ours); len(inside) > 0 {
		finding.Path = inside[0].Path
	}
	if s.Before != nil && hasPath(s.Repo.FilesOf(s.Before), collision.Ours) {
		finding.Level = gate.Warning
	}
	return finding
}

// hasPath reports whether there is a file at a path, or one below it. What cannot be read is not there.
func hasPath(files gitops.Files, path string) bool {
	blob, err := files.Blob(path)
	return err == nil && blob.Exists() || isFolder(files, path)
}

// filesAt lists the files that a lane changes at a path, or below it.
func filesAt(lane *gitops.Lane, path string) []string {
	files := gitops.Paths(gitops.ChangesIn(lane.Changes, path))
	if gitops.HasChange(lane.Changes, path) {
		files = append(files, path)
	}
	return files
}
