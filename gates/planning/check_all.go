package planning

import (
	"fmt"

	"gitgm/gates"
	"gitgm/gates/internal/rules/plan"
	"gitgm/gates/plansource"
)

// checkEach checks every plan where none is chosen, and asks for a choice: the other commands need one.
func checkEach(p *gates.Project, several *plansource.SeveralError) (*gates.Result, error) {
	findings := []gates.Finding{{
		Rule: plan.Gate.Incomplete().ID, Level: gates.Error, Next: several.Next(),
		Message: fmt.Sprintf("%s; each was checked", several.Cause()),
	}}
	var waived []gates.Waived
	for _, file := range several.Files {
		result, err := checkOne(p, file)
		if err != nil {
			return nil, err
		}
		findings = append(findings, result.Findings...)
		waived = append(waived, result.Waived...)
	}
	all := gates.NewResult(findings)
	all.Waived = waived
	return all, nil
}

func checkOne(p *gates.Project, file string) (*gates.Result, error) {
	request := &plansource.Request{Want: plansource.Needed, Typed: file}
	one, err := p.Reopen(plansource.WithRequest(p.Repo().Git.Context, request))
	if err != nil {
		return nil, err
	}
	defer one.Close()
	return Check(one)
}
