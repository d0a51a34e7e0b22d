package pullcheck

import (
	"context"
	"errors"
	"maps"

	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/mirror"
)

// Unjudged is the verdict on a pull request that the gates could not be run on.
func Unjudged(conclusion Conclusion, cause string, next step.Step) Verdict {
	level := gates.Warning
	if conclusion == Failure {
		level = gates.Error
	}
	var verdict Verdict
	for _, kind := range checkKinds {
		finding := gates.Finding{Rule: kind.name + "/incomplete", Level: level, Message: cause, Next: next}
		verdict.Findings = append(verdict.Findings, finding)
		verdict.Checks = append(verdict.Checks, Check{
			Name: kind.fullName(), Conclusion: conclusion, Title: "Could not judge", Summary: report.MarkdownFinding(clipped(finding)),
		})
	}
	return verdict
}

// failWhenIncomplete makes a gate that cannot judge an error, unless the settings give that a level.
// A job has no neutral conclusion, so a warning would look like a pass.
func failWhenIncomplete(settings *gates.Config) {
	levels := map[string]string{}
	for _, gate := range gates.All {
		levels[gate.Incomplete().ID] = string(gates.Error)
	}
	maps.Copy(levels, settings.Rules)
	settings.Rules = levels
}

func readSettings(ctx context.Context, dir string, commit gitops.OID) error {
	project, err := gates.Open(ctx, gates.Options{Dir: dir, Env: mirror.Env(), SettingsFrom: commit})
	if err == nil {
		project.Close()
	}
	return err
}

// NoSettings stands in for a Judge where the trunk's settings cannot be read.
type NoSettings struct {
	Request
	ctx   context.Context
	cause error
}

// WithoutSettings returns the stand-in for a request that Open refused with gates.ErrSettings.
func WithoutSettings(ctx context.Context, req Request, cause error) *NoSettings {
	return &NoSettings{req, ctx, cause}
}

// Verdict fails every pull request but one that repairs the settings, which could otherwise never merge.
func (u *NoSettings) Verdict(number int, _ map[string]string) (Verdict, error) {
	cause := "the settings on " + u.Trunk + " cannot be read: " + u.cause.Error()
	for _, pull := range u.Pulls {
		if pull.Number != number {
			continue
		}
		repairs, err := u.repairs(pull.Head)
		if repairs || err != nil {
			return Unjudged(Neutral, cause, step.Say("merge this pull request, which repairs them")), err
		}
	}
	return Unjudged(Failure, cause, step.Say("repair %s in a pull request of its own", settingsFile)), nil
}

func (u *NoSettings) repairs(head gitops.OID) (bool, error) {
	project, err := gates.Open(u.ctx, gates.Options{Dir: u.Dir, Env: mirror.Env(), SettingsFrom: head})
	if errors.Is(err, gates.ErrSettings) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	defer project.Close()
	proposed, err := lane.OfRange(project.Repo(), "", gitops.Base{ID: u.Tip}, head)
	if err != nil {
		return false, err
	}
	_, changed := proposed.Change(settingsFile)
	return changed && len(proposed.Changes) == 1, nil
}

// MovedFrom lists every pull request, since the move may be what broke the settings.
func (u *NoSettings) MovedFrom(gitops.OID) []int { return u.numbers() }

// Record is empty: the ledger does not bear on these verdicts.
func (*NoSettings) Record(int) string { return "" }

// Reach is empty: these verdicts do not depend on each other.
func (*NoSettings) Reach(int) []int { return nil }

// Close has nothing to end.
func (*NoSettings) Close() {}
