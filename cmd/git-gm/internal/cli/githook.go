package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/buildon"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/setup"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gitops"
)

func hookCommand() *cli.Command {
	return &cli.Command{
		Name: "hook", ArgsUsage: "NAME",
		Usage: "the entry point of git's and agents' hooks",
		Subcommands: append([]*cli.Command{
			{
				Name: "pre-commit", Usage: "judge the commit that git is making",
				Flags:  append([]cli.Flag{&cli.StringSliceFlag{Name: "gate", Usage: "run only this `GATE`; may be repeated"}}, findingFlags()...),
				Action: preCommit,
			},
			{Name: "post-checkout", Usage: "set a new worktree up like the others", Action: postCheckout},
		}, agentHookCommands()...),
	}
}

func preCommit(c *cli.Context) error {
	subjects := commitSubjects(c.Bool("verbose"))
	if len(subjects) == 0 {
		return nil
	}
	started := time.Now()
	project, err := gates.Open(c.Context, gates.Options{Progress: terminalProgress()})
	if err != nil {
		return uncheckedCommit(err)
	}
	defer project.Close()
	result, err := checkEach(project, subjects, c.StringSlice("gate"))
	isCommit := len(subjects) == 1 && subjects[0].Staged
	if err == nil && isCommit {
		result = buildon.Fit(project, result)
	}
	run := journal.Run{Hook: "pre-commit", Took: time.Since(started), Refused: err == nil && !result.OK, Failure: err}
	journal.At(project.Repo().Store.StateDir()).CountRun(run)
	if err != nil {
		return uncheckedCommit(err)
	}
	opts := reportOptions(c, c.App.Writer)
	opts.Rest = report.ByCheck
	return refusedUnless(result.OK, report.Result(c.App.Writer, result, opts))
}

// checkEach joins the verdicts on several subjects, and names each finding once.
func checkEach(project *gates.Project, subjects []gates.CheckOptions, chosen []string) (*gates.Result, error) {
	var findings []gates.Finding
	for _, opts := range subjects {
		opts.Gates = chosen
		result, err := project.Check(opts)
		if err != nil {
			return nil, err
		}
		findings = append(findings, slices.DeleteFunc(result.Findings, func(f gates.Finding) bool {
			return slices.ContainsFunc(findings, func(seen gates.Finding) bool {
				return seen.Rule == f.Rule && seen.Path == f.Path && seen.Line == f.Line
			})
		})...)
	}
	return gates.NewResult(findings), nil
}

func uncheckedCommit(err error) error {
	return fmt.Errorf("%w\nthe commit could not be checked; to make it anyway: git commit --no-verify", err)
}

// commitSubjects says what the hook should judge, from what git and the pre-commit framework tell it.
func commitSubjects(isVerbose bool) []gates.CheckOptions {
	isSet := func(name string) bool { return os.Getenv(name) != "" }
	from := os.Getenv("PRE_COMMIT_FROM_REF")
	to := os.Getenv("PRE_COMMIT_TO_REF")
	switch {
	case os.Getenv(workflow.CheckpointVariable) == "1":
		return nil
	case !isSet("PRE_COMMIT"):
	case slices.ContainsFunc([]string{"PRE_COMMIT_CHECKOUT_TYPE", "PRE_COMMIT_IS_SQUASH_MERGE", "PRE_COMMIT_REWRITE_COMMAND"}, isSet):
		return nil // a stage after the fact, with nothing to refuse
	case from != "" && to != "":
		return []gates.CheckOptions{{Range: from + ".." + to}}
	case !isSet("GIT_INDEX_FILE"):
		// The framework was run by hand, and does not say whether with --all-files.
		return []gates.CheckOptions{{Staged: true}, {}}
	}
	return []gates.CheckOptions{{Staged: true, OnlyNews: !isVerbose}}
}

// postCheckout never fails: git would report the checkout as failed.
func postCheckout(c *cli.Context) error {
	repo, err := gitops.Open(c.Context, gitops.OpenOptions{})
	if err == nil {
		defer repo.Close()
		err = setup.AdoptWorktree(repo)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "git gm: commits in this worktree will not be checked:", strings.TrimSpace(err.Error()))
	}
	return nil
}
