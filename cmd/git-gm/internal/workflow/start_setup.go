package workflow

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gates"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// SetupFailed means that the item is claimed and has its worktree, and the setup command did not pass there.
const SetupFailed Reason = "setup"

const (
	// setupLog lies in the worktree's own git folder, and so goes with the worktree.
	setupLog = "gm-setup.log"
	// shownSetupLines is how much of the end of a failed command's output is shown.
	shownSetupLines = 15
)

// SetupRun is what came of the setup command.
type SetupRun struct {
	Command string `json:"command"`
	OK      bool   `json:"ok"`
	// Log is the file with its output, and Output the last lines of that, if it failed.
	Log    string   `json:"log"`
	Output []string `json:"output"`
}

// SetUpStarted runs the setup command for an item that this lane has started, here or in a worktree that it made.
// It claims nothing, so it can never be taken for the start that won an item.
func SetUpStarted(ctx context.Context, p *gates.Project, opts StartOptions) (*Started, error) {
	opts.Item = p.Plans().ItemID(opts.Item)
	item, _, err := findItem(p, opts.Item)
	if err != nil {
		return nil, err
	}
	if _, err := setupScript(p, opts); err != nil {
		return nil, err
	}
	all, err := p.Claims().All()
	if err != nil {
		return nil, err
	}
	claim, claimed := claimOn(all, item.ID)
	if !claimed || claim.Lapsed != "" {
		opts.Worktree = true
		return nil, fmt.Errorf("%s is not started, so --setup needs --worktree: %s", item.ID, opts.Command())
	}
	if claim.Holder == nil || claim.Holder.Worktree.Path == "" {
		return nil, fmt.Errorf("%s is claimed by %s, which has no worktree in this clone: check it out, and run this there", item.ID, claim.LaneName())
	}
	started := &Started{Item: item.ID, Lane: claim.LaneName(), Worktree: claim.Holder.Worktree.Path, lane: claim.Holder}
	here, _ := p.CurrentLane() // nil in a bare repository
	if !isOwnClaim(claim, here) {
		started.Refusal = claimedBy(claim)
		started.Next = step.Say("if that lane is yours").Run(opts.Command().In(started.Worktree))
		return started, nil
	}
	started.OK = true
	return started, started.setUp(ctx, p, opts)
}

// setupScript returns the setup command as the shell is to run it.
func setupScript(p *gates.Project, opts StartOptions) (string, error) {
	command := p.Config().Setup
	if strings.TrimSpace(command) == "" {
		const missing = `--setup runs the setup command of .gm.yml, and there is none: add a line such as "setup: npm ci"`
		if !opts.Worktree {
			return "", errors.New(missing)
		}
		opts.Setup = false
		return "", fmt.Errorf("%s, or start without it: %s", missing, opts.Command())
	}
	script, err := process.EveryLine(command)
	if err != nil {
		return "", fmt.Errorf(".gm.yml: cannot read the setup command: %w", err)
	}
	return script, nil
}

// setUp runs the setup command in the item's worktree. If that fails, the claim and the worktree stay.
func (s *Started) setUp(ctx context.Context, p *gates.Project, opts StartOptions) error {
	script, err := setupScript(p, opts)
	if err != nil {
		return err
	}
	item, _, err := findItem(p, s.Item)
	if err != nil {
		return err
	}
	s.Setup = &SetupRun{Command: p.Config().Setup, Log: filepath.Join(s.lane.Worktree.GitDir, setupLog)}
	if opts.OnSetup != nil {
		var release context.CancelFunc
		ctx, release = opts.OnSetup(s.Setup.Command)
		defer release()
	}
	timeout := time.Duration(p.Config().VerifyTimeout)
	exit, output, err := s.runSetup(ctx, p.Repo(), item, script, timeout)
	failure := exit.Failure(timeout)
	if err != nil {
		failure = "could not be run: " + err.Error()
	}
	if failure == "" {
		s.Setup.OK = true
		return nil
	}
	s.Setup.Output = lastLines(output, shownSetupLines)
	s.OK = false
	s.Refusal = Refusal{
		Reason:  SetupFailed,
		Holder:  s.Lane,
		Message: fmt.Sprintf("%s is started in %s, at %s, but the setup command %s", s.Item, s.Lane, s.Worktree, failure),
		Next:    step.Say("mend that, then").Run(step.GM("start", s.Item, "--setup")),
	}
	return nil
}

func (s *Started) runSetup(ctx context.Context, repo *gitops.Repo, item prd.Item, script string, timeout time.Duration) (exit process.Exit, output string, err error) {
	log, err := process.CreateLog(s.Setup.Log)
	if err != nil {
		return exit, "", err
	}
	checkout := repo.Root
	// A second try may be typed in the new worktree, which has nothing to copy from.
	if checkout == s.Worktree {
		checkout = repo.MainCheckout()
	}
	env := append(gitops.Environ(), "GM_ITEM="+item.ID, "GM_ROLE=setup", "GM_CHECKOUT="+checkout)
	err = MarkingByproducts(repo, s.lane.Worktree, item, func() (err error) {
		exit, err = process.Run(ctx, process.Command{Line: script, Dir: s.Worktree, Env: env, Output: log, Timeout: timeout})
		return err
	})
	return exit, log.Close(), err
}

func lastLines(output string, most int) []string {
	output = strings.TrimSpace(strings.ToValidUTF8(output, ""))
	if output == "" {
		return nil
	}
	lines := strings.Split(secret.Redact(output), "\n")
	return lines[max(0, len(lines)-most):]
}
