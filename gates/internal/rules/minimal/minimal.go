// Package minimal finds new code that need not have been written: the language,
// a dependency or a structure already does its job.
package minimal

import (
	"fmt"
	"slices"
	"sync"

	"gitgm/gates/internal/code/manifest"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Gate judges the code that a change adds, outside tests.
var Gate = gate.Gate{
	Name:  "minimal",
	Rules: []*gate.Rule{Native, Wrapper, Table, Pipeline, Readable, Unjustified},
	Run:   run,
}

func run(s *gate.Subject) ([]gate.Finding, error) {
	sources, err := s.Sources()
	manifests := manifest.NewReader(func(path string) []byte {
		content, _ := s.Repo.FilesOf(s.Lane).Read(path) // most folders have none
		return content
	})
	debts := sync.OnceValue(func() map[debt]int { return oldDebts(sources) })
	findings := unjustified(s, sources)
	cleared := clearedFunctions(s, sources)
	defer cleared.Save()
	for _, change := range sources {
		if change.After == nil || dialects[change.After.Language] == nil || change.IsTest() {
			continue
		}
		project := sync.OnceValue(func() manifest.Project { return manifests.For(change.Path, change.After.Language) })
		for _, found := range reviewChange(change, project, s.On, cleared) {
			if known := (debt{found.rule, found.about}); found.about != "" && debts()[known] > 0 {
				debts()[known]--
				continue
			}
			findings = append(findings, gate.Finding{
				Rule: found.rule.ID, Path: change.Path, Line: found.line,
				Message: found.message, Next: step.Say("%s", found.next).Or(gate.Allow(found.rule, change.Path)),
			})
		}
	}
	return findings, err
}

func reviewChange(change gate.SourceChange, project func() manifest.Project, on func(...*gate.Rule) bool, cleared *gate.Cleared) (all []advice) {
	for _, fn := range slices.Concat(change.Edited, looseCode(change.After)) {
		if !fn.Test {
			all = append(all, newFunction(fn, change.After, project).structures(shortestChain)...)
		}
	}
	for _, fn := range change.Added {
		// The record goes by files, so each function stands in it as one.
		part := gitops.Change{Path: fmt.Sprint(change.Path, ":", fn.Start, ":", fn.BodyStart), New: change.New}
		if fn.Test || cleared.Has(part) {
			continue
		}
		restsOnProject := false
		found := newFunction(fn, change.After, func() manifest.Project {
			restsOnProject = true
			return project()
		}).review(on)
		if len(found) == 0 && !restsOnProject {
			cleared.Add(part)
		}
		all = append(all, found...)
	}
	return all
}

// clearedFunctions remembers the new functions of a large lane that need no remark, whatever the project's manifests say.
func clearedFunctions(s *gate.Subject, sources []gate.SourceChange) *gate.Cleared {
	added := 0
	for _, change := range sources {
		added += len(change.Added)
	}
	return s.ClearedIn(s.Lane, fmt.Sprint("minimal ", s.On(Native), s.On(Wrapper)), added)
}

// looseCode returns the stretches between a file's functions, which hold its callbacks and top-level code.
func looseCode(file *source.File) []*source.Function {
	var stretches []*source.Function
	from := 0
	upTo := func(to int) {
		if from < to {
			stretches = append(stretches, &source.Function{BodyStart: from, Body: file.Tokens[from:to]})
		}
	}
	for i := range file.Functions {
		upTo(file.Functions[i].Start)
		from = max(from, file.Functions[i].BodyRange().To)
	}
	upTo(len(file.Tokens))
	return stretches
}

// debt is a chain or a loop, known by its variable.
type debt struct {
	rule  *gate.Rule
	about string
}

// oldDebts counts the chains and loops in the code that a change edits or removes. Each
// excuses one in the new code, which is then the same one: moved, edited or a branch longer.
func oldDebts(sources []gate.SourceChange) map[debt]int {
	debts := map[debt]int{}
	newest := func() manifest.Project { return manifest.Project{Version: manifest.Version{1 << 20}} }
	for _, change := range sources {
		if change.Before == nil || dialects[change.Before.Language] == nil {
			continue
		}
		for _, fn := range append(touched(change), looseCode(change.Before)...) {
			for _, old := range newFunction(fn, change.Before, newest).structures(shortestChain - 1) {
				debts[debt{old.rule, old.about}]++
			}
		}
	}
	return debts
}

// touched returns the old functions that a change edits or removes.
func touched(change gate.SourceChange) (functions []*source.Function) {
	kept := map[string]bool{}
	if change.After != nil {
		for i := range change.After.Functions {
			kept[change.After.Functions[i].Symbol()] = true
		}
	}
	for _, fn := range change.Edited {
		delete(kept, fn.Symbol())
	}
	for i := range change.Before.Functions {
		if fn := &change.Before.Functions[i]; !kept[fn.Symbol()] {
			functions = append(functions, fn)
		}
	}
	return functions
}
