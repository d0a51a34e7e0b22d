package runner

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/cmd/git-gm/internal/runner/attempts"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/prd"
)

// shownOutput is how much of the end of a command's output the next agent is shown.
const shownOutput = 4 << 10

// launcher starts a run's agents, and its setup and verify commands. It is safe for concurrent use.
type launcher struct {
	// stop ends every command.
	stop    context.Context
	timeout time.Duration
	// repo was opened in the user's checkout.
	repo      *gitops.Repo
	commands  map[brief.Role]string
	templates brief.Templates
	attempts  attempts.History
	progress  *progress
	// cannotStart is set once the shell could not start an agent's command, which would fail every other item too.
	cannotStart atomic.Bool
}

func newLauncher(stop context.Context, p *gates.Project, opts Options, progress *progress) (*launcher, error) {
	commands, err := roleCommands(opts, p.Config().Roles)
	if err != nil {
		return nil, err
	}
	repo := p.Repo()
	templates, err := brief.LoadTemplates(repo.Root)
	if err != nil {
		return nil, err
	}
	return &launcher{
		stop: stop, timeout: opts.Timeout, repo: repo, commands: commands, templates: templates,
		attempts: attempts.In(repo.Store.StateDir()), progress: progress,
	}, nil
}

// roleCommands gives each role that the run may need its command.
func roleCommands(opts Options, inSettings map[string]string) (map[brief.Role]string, error) {
	if err := checkRoles(opts.Roles); err != nil {
		return nil, fmt.Errorf("--role: %w", err)
	}
	if err := checkRoles(inSettings); err != nil {
		return nil, fmt.Errorf(".gm.yml: roles: %w", err)
	}
	needed := brief.Roles()
	if opts.Goal == "" {
		needed = []brief.Role{brief.Executor, brief.Debugger}
	}
	commands := map[brief.Role]string{}
	for _, role := range needed {
		commands[role] = cmp.Or(opts.Roles[string(role)], inSettings[string(role)], opts.Exec, commands[brief.Executor])
	}
	return commands, nil
}

func checkRoles(commands map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		if !slices.Contains(brief.Roles(), brief.Role(name)) {
			return fmt.Errorf("unknown role %q: the roles are %v", name, brief.Roles())
		}
	}
	return nil
}

// command is a shell command to run in a lane's worktree. The plan's text reaches it only on stdin.
type command struct {
	item, role, line string
	lane             *gitops.Lane
	// dir, when set, is a copy of the worktree to run in.
	dir string
	// brief is an agent's input. A setup or verify command has none, and gives no report.
	brief string
	// env is its whole environment. When nil it is this program's.
	env []string
	// doing is the line of progress while it runs.
	doing string
}

func (c command) isAgent() bool { return c.brief != "" }

// agentCommand is the command for a brief's role. Number is 1 for the item's first agent in this run.
func (l *launcher) agentCommand(id string, lane *gitops.Lane, b brief.Brief, number int) command {
	cmd := command{
		item:  id,
		role:  string(b.Role),
		line:  l.commands[b.Role],
		lane:  lane,
		brief: l.templates.Render(b),
		env:   append(gitops.Environ(), fmt.Sprint("GM_ATTEMPT=", number)),
		doing: string(b.Role) + " at work",
	}
	if number > 1 {
		cmd.doing += fmt.Sprint(", attempt ", number)
	}
	return cmd
}

// runTool runs a setup or verify command, whose leavings are not the item's work.
func (l *launcher) runTool(cmd command, item prd.Item) (result commandResult, err error) {
	err = workflow.MarkingByproducts(l.repo, cmd.lane.Worktree, item, func() (err error) {
		result, err = l.run(cmd)
		return err
	})
	return result, err
}

// run runs a command to its end, and records it as an attempt.
func (l *launcher) run(cmd command) (commandResult, error) {
	if l.stop.Err() != nil {
		return commandResult{}, errInterrupted
	}
	attempt, err := l.attempts.Begin(attempts.Attempt{Item: cmd.item, Role: cmd.role, Lane: cmd.lane.Name, Worktree: cmd.lane.Worktree.Path}, cmd.brief)
	if err != nil {
		return commandResult{}, err
	}
	log, err := process.CreateLog(attempt.Log)
	if err != nil {
		return commandResult{}, err
	}
	result := commandResult{attemptID: attempt.ID, log: attempt.Log}
	shell := l.shellCommand(cmd, attempt, log)
	if cmd.isAgent() {
		err = l.runAgent(cmd, shell, attempt.Brief, &result)
	} else {
		l.progress.tell(Event{Item: cmd.item, Text: cmd.doing, Busy: true})
		result.Exit, err = process.Run(l.stop, shell)
	}
	output := log.Close()
	result.tail = strings.ToValidUTF8(output[max(0, len(output)-shownOutput):], "")
	result.failure = result.howItFailed(cmd, l.timeout, err)
	if result.failure != "" {
		result.Kind = reply.Silent
	}
	l.attempts.End(attempt.ID, result.summary(cmd))
	return result, err
}

func (l *launcher) shellCommand(cmd command, attempt attempts.Attempt, log io.Writer) process.Command {
	env := cmd.env
	if env == nil {
		env = gitops.Environ()
	}
	return process.Command{
		Line:    cmd.line,
		Dir:     cmp.Or(cmd.dir, cmd.lane.Worktree.Path),
		Env:     append(slices.Clip(env), "GM_ITEM="+cmd.item, "GM_ROLE="+cmd.role, "GM_CHECKOUT="+l.repo.Root),
		Output:  log,
		Timeout: l.timeout,
		Lease:   l.attempts.Lease(attempt),
	}
}

// runAgent gives an agent its brief, and fills in its exit, its report, and what changed in the user's checkout meanwhile.
func (l *launcher) runAgent(cmd command, shell process.Command, briefFile string, result *commandResult) (err error) {
	shell.Input, err = os.Open(briefFile)
	if err != nil {
		return err
	}
	defer shell.Input.Close()
	replies := reply.Reader{Known: brief.Role(cmd.role).Headings()}
	shell.Stdout = &replies

	// An agent that was interrupted may have written there too.
	watch := watchCheckout(context.WithoutCancel(l.stop), l.repo, l.progress)
	l.progress.tell(Event{Item: cmd.item, Text: cmd.doing, Busy: true})
	result.Exit, err = process.Run(l.stop, shell)
	result.Reply = replies.Reply()
	result.checkoutChanged = watch.changed()
	if len(result.checkoutChanged) > 0 {
		l.progress.Notice("your checkout changed while the %s of %s was at work, in %s; unless you did that, an agent wrote outside its worktree, and that is not merged",
			cmd.role, cmd.item, phrase.Some(result.checkoutChanged))
	}
	return err
}

// giveUp ends an item whose agent never started, and keeps further items from starting.
func (l *launcher) giveUp(role brief.Role, agent commandResult) error {
	l.cannotStart.Store(true)
	return &halt{result: Failed, reason: fmt.Sprintf("the %s's command could not be started%s", role, agent.lastLine()), log: agent.log}
}

// awaitSurvivors returns once nothing that a killed run started for an item is left.
func (l *launcher) awaitSurvivors(id string) error {
	for _, lease := range l.attempts.Leases(id) {
		if ended := process.Await(l.stop, lease); ended {
			continue
		}
		if l.stop.Err() != nil {
			return errInterrupted
		}
		return &halt{result: Waiting, reason: fmt.Sprintf("a process of an earlier run may still work in its worktree: "+
			"end the one that holds %s open, or delete that file", lease)}
	}
	return nil
}
