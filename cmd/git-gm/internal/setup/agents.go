package setup

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
)

// instructions are ASCII, so that they can join a file in any encoding that extends it.
const instructions = "## Working beside other agents\n\n" +
	"Other agents and people change this repository while you do. git gm checks your edits, commits and stops.\n\n" +
	"- `git gm status` shows who holds which files.\n" +
	"- Before you write a function, look for one: `git gm scan WORDS`.\n" +
	"- When something is refused, follow its `next:` line. `git gm explain RULE` says why.\n" +
	"- Save your work with `git gm checkpoint -m TEXT`, not by staging or pushing it yourself. It commits and pushes what is safe to publish.\n" +
	"- It leaves out secrets, dependencies and other people's files, and pushes no long-lived branch such as main. Leave those as they are, unless the user asks.\n" +
	"- Checkpoint first, and summarize last: `git gm summary -m TEXT`.\n"

func settingsEdit(root string, c *client.Client) edit {
	e := edit{root: root, path: filepath.Join(root, c.Settings), part: hookSettings{c}}
	if c.Plugin != "" {
		e.part = block{begin: "// " + beginMark, end: "// " + endMark, body: c.Plugin}
	}
	return e
}

func instructionsEdit(root string, c *client.Client) edit {
	section := block{begin: "<!-- git gm: git gm uninstall removes this section -->", end: "<!-- end of git gm -->", body: instructions}
	e := edit{root: root, path: filepath.Join(root, c.Instructions), part: section}
	holdsUsers := func(name string) bool {
		rest, err := section.takeFrom(readIn(root, filepath.Join(root, name)))
		return err == nil && !isBlank(rest)
	}
	// A new file must not hide the instructions that the client has read so far.
	hasOwn := holdsUsers(c.Instructions) || holdsUsers(filepath.Join(filepath.Dir(c.Settings), c.Instructions))
	// Nor may an update of the section drop the import that it has.
	imports := strings.Contains(strings.ReplaceAll(readIn(root, e.path), "\r\n", "\n"), section.begin+"\n@"+c.Fallback+"\n")
	wantsImport := !hasOwn || imports
	switch {
	case c.Fallback == "" || !holdsUsers(c.Fallback):
	case c.NoImports && !exists(e.path):
		e.path = filepath.Join(root, c.Fallback)
	case wantsImport && !c.NoImports:
		section.body = "@" + c.Fallback + "\n\n" + section.body
		e.part = section
	}
	// One client's file is often a link to another's.
	if file, err := e.target(); err == nil {
		e.path = file
	}
	return e
}

func hasAgent(root string, c *client.Client) bool {
	return strings.Contains(readIn(root, filepath.Join(root, c.Settings)), c.Mark())
}

// installAgents sets some clients up. With none named, it replaces the lines of an earlier release, which can lock a teammate out.
func (s *site) installAgents(clients []*client.Client) error {
	if len(clients) == 0 && s.repo.Root != "" {
		clients = slices.DeleteFunc(client.All(), func(c *client.Client) bool {
			_, found, _ := hookSettings{c}.update(readIn(s.repo.Root, filepath.Join(s.repo.Root, c.Settings))) // doctor names a file that is broken
			return !found.earlier
		})
	}
	if len(clients) == 0 {
		return nil
	}
	if s.repo.Root == "" {
		return errors.New("an agent's settings belong in a worktree, and the repository is bare")
	}
	start := len(s.report.Changes)
	var failures []error
	for _, c := range clients {
		before := len(s.report.Changes)
		failures = append(failures, s.installAgent(c))
		if len(s.report.Changes) > before && c.Note != "" {
			s.report.Notes = append(s.report.Notes, c.Note)
		}
	}
	s.adviseCommit(s.report.Changes[start:])
	if program := checkProgram(); program.Health != Sound {
		s.report.Notes = append(s.report.Notes, program.Message+": "+program.Next.String())
	}
	return errors.Join(failures...)
}

// adviseCommit says how the agents' files get to other worktrees.
func (s *site) adviseCommit(changes []Change) {
	var paths []string
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	ignored := s.ignored(paths...)
	if len(paths) > len(ignored) {
		s.report.Notes = append(s.report.Notes, "Commit the agent's files, so that other worktrees have them too.")
	}
	if len(ignored) > 0 {
		s.report.Notes = append(s.report.Notes, fmt.Sprintf("Git ignores %s, which other worktrees will lack. Run this init in each, or before you commit: %s",
			phrase.Some(ignored), step.Git(append([]string{"add", "--force", "--"}, ignored...)...).In(s.repo.Root)))
	}
}

// ignored picks the files of this worktree that git would not add.
func (s *site) ignored(paths ...string) []string {
	if len(paths) == 0 {
		return nil
	}
	ignored, _ := s.repo.CheckIgnore(paths) // git refuses a path through a link, and the usual advice stands
	return ignored
}

// installAgent changes neither of a client's files if one of them cannot take its part.
func (s *site) installAgent(c *client.Client) error {
	edits := []edit{settingsEdit(s.repo.Root, c), instructionsEdit(s.repo.Root, c)}
	for _, e := range edits {
		if err := s.refusal(e); err != nil {
			return err
		}
	}
	for _, e := range edits {
		if err := s.apply(e); err != nil {
			return err
		}
	}
	return nil
}

// removeAgents works on this worktree, and on any other in which init was run.
func (s *site) removeAgents(clients []*client.Client) error {
	var failures []error
	for _, w := range s.worktrees {
		here := slices.DeleteFunc(slices.Clone(clients), func(c *client.Client) bool {
			return w.Path != s.repo.Root && !exists(s.receiptOf(settingsEdit(w.Path, c)))
		})
		for _, c := range here {
			failures = append(failures, s.undo(settingsEdit(w.Path, c)))
		}
		for _, c := range here {
			shares := func(other *client.Client) bool {
				return instructionsEdit(w.Path, other).path == instructionsEdit(w.Path, c).path && hasAgent(w.Path, other)
			}
			if !slices.ContainsFunc(client.All(), shares) {
				failures = append(failures, s.undo(instructionsEdit(w.Path, c)))
			}
		}
	}
	return errors.Join(failures...)
}

func (s *site) checkAgents() []Check {
	var checks []Check
	for _, c := range client.All() {
		var lacking []string
		for _, w := range s.worktrees {
			if !hasAgent(w.Path, c) {
				lacking = append(lacking, w.Path)
			}
		}
		switch {
		case hasAgent(s.repo.Root, c):
			checks = append(checks, s.checkHooks(c))
			checks = append(checks, s.checkInstructions(c)...)
		case exists(s.receiptOf(settingsEdit(s.repo.Root, c))):
			checks = append(checks, Check{c.Name, Broken, c.Settings + " has lost git gm's hooks", step.GM("init", "--agent", c.Name)})
			continue
		}
		if len(lacking) > 0 && len(lacking) < len(s.worktrees) {
			next := step.Say("commit %s, and merge it there", c.Settings)
			if len(s.ignored(c.Settings)) > 0 {
				next = step.GM("init", "--agent", c.Name).In(lacking[0])
			}
			checks = append(checks, Check{c.Name, Doubt, "no hooks in " + strings.Join(lacking, ", "), next})
		}
	}
	return checks
}

// checkHooks names the gravest fault of a client's hooks.
func (s *site) checkHooks(c *client.Client) Check {
	examine := s.checkSettings
	if c.Plugin != "" {
		examine = s.checkPlugin
	}
	check := examine(c)
	if _, err := exec.LookPath("git-gm"); err != nil && check.Health != Broken {
		return Check{c.Name, Broken, "its hooks run git-gm, which is not on the PATH", checkProgram().Next}
	}
	return check
}

func (s *site) checkSettings(c *client.Client) Check {
	content := readIn(s.repo.Root, filepath.Join(s.repo.Root, c.Settings))
	local := readIn(s.repo.Root, filepath.Join(s.repo.Root, strings.TrimSuffix(c.Settings, ".json")+".local.json"))
	whole, found, err := hookSettings{c}.update(content)
	again := step.GM("init", "--agent", c.Name)
	switchedOff := cmp.Or(hookSwitchIn(content), hookSwitchIn(local))
	for _, name := range c.Switches {
		switchedOff = cmp.Or(switchedOff, hookSwitchIn(readIn(s.repo.Root, filepath.Join(s.repo.Root, name))))
	}
	switch {
	case err != nil:
		return Check{c.Name, Broken, c.Settings + ": " + err.Error(), step.Say("mend that file")}
	case len(found.lacking) > 0 && !found.earlier:
		return Check{c.Name, Broken, c.Settings + " " + found.String(), again}
	case switchedOff != "":
		return Check{c.Name, Broken, "the project's settings switch all hooks off", step.Say("remove %s", switchedOff)}
	case whole != content:
		return Check{c.Name, Doubt, c.Settings + " " + found.String(), again}
	case found.risky != "":
		return Check{c.Name, Doubt, fmt.Sprintf("%s has the line %q, which may refuse every tool where git-gm is missing", c.Settings, found.risky),
			step.Say("make it: %s", c.Line())}
	}
	return Check{c.Name, Sound, "hooks in " + c.Settings, step.Step{}}
}

func (s *site) checkPlugin(c *client.Client) Check {
	e := settingsEdit(s.repo.Root, c)
	content := readIn(e.root, e.path)
	whole, err := e.part.addTo(content)
	switch {
	case err != nil:
		return Check{c.Name, Broken, c.Settings + ": " + err.Error(), step.Say("mend that file")}
	case whole != content:
		return Check{c.Name, Doubt, c.Settings + " is not the plugin of this release", step.GM("init", "--agent", c.Name)}
	}
	return Check{c.Name, Sound, "a plugin in " + c.Settings, step.Step{}}
}

// checkInstructions finds a section that an earlier release wrote, or that was changed since.
func (s *site) checkInstructions(c *client.Client) []Check {
	e := instructionsEdit(s.repo.Root, c)
	content := strings.ReplaceAll(readIn(e.root, e.path), "\r\n", "\n")
	if !strings.Contains(content, e.part.mark()) || strings.Contains(content, instructions) {
		return nil
	}
	return []Check{{c.Name, Doubt, "git gm's section of " + s.shown(e.path) + " is out of date", step.GM("init", "--agent", c.Name)}}
}

// failureWindow is how long the doctor speaks of a hook's failure.
const failureWindow = 24 * time.Hour

// checkFailures shows what the hooks passed over in silence.
func (s *site) checkFailures() []Check {
	const shown = 5
	var checks []Check
	var causes []string
	count := map[string]int{}
	for _, entry := range slices.Backward(journal.At(s.repo.Store.StateDir()).Entries("hooks", slog.LevelError)) {
		if cause := entry.Text("hook") + ": " + entry.Text("cause"); time.Since(entry.Time) < failureWindow {
			count[cause]++
			if count[cause] == 1 {
				causes = append(causes, cause)
			}
		}
	}
	for _, cause := range causes[:min(len(causes), shown)] {
		checks = append(checks, Check{"hook failure", Doubt, fmt.Sprintf("%s (%s in the last day)", cause, phrase.Count(count[cause], "time")), step.Step{}})
	}
	return checks
}
