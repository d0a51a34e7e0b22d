// Package brief writes what an agent is told: its role, its task, what it should know, and how to report.
package brief

import (
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/textfile"
)

// Role is the kind of work that an agent is started for.
type Role string

// The roles.
const (
	Executor   Role = "executor"
	Debugger   Role = "debugger"
	Researcher Role = "researcher"
	Planner    Role = "planner"
	Checker    Role = "checker"
	Verifier   Role = "verifier"
)

// Roles lists them all.
func Roles() []Role { return []Role{Executor, Debugger, Researcher, Planner, Checker, Verifier} }

const (
	// templateFolder holds a repository's own templates.
	templateFolder = ".gm/roles"
	maxTemplate    = 256 << 10
)

//go:embed roles
var builtIn embed.FS

// Templates holds each role's template.
type Templates map[Role]string

// LoadTemplates reads those of a worktree, and takes the built-in ones for the rest.
func LoadTemplates(root string) (Templates, error) {
	templates := Templates{}
	for _, role := range Roles() {
		name := fmt.Sprintf("%s/%s.md", templateFolder, role)
		text, err := readTemplate(root, name)
		if errors.Is(err, fs.ErrNotExist) {
			text, err = builtIn.ReadFile(fmt.Sprintf("roles/%s.md", role))
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", name, err)
		}
		templates[role] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return templates, nil
}

func readTemplate(root, name string) ([]byte, error) {
	if root == "" {
		return nil, fs.ErrNotExist
	}
	// A link must not hand an agent a file from outside the repository.
	file, err := gitops.OpenInWorktree(root, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(textfile.NewReader(file), maxTemplate+1))
	if len(text) > maxTemplate {
		return nil, fmt.Errorf("it is larger than the limit of %d KiB", maxTemplate>>10)
	}
	return text, err
}

// Section is a titled part of a brief. One with no text is left out.
type Section struct{ Title, Text string }

// Brief is all that one agent is told.
type Brief struct {
	Role          Role
	Task, Context []Section
}

// Render fills the role's template. A part for which that has no place goes at the end, so no template can lose the task.
func (t Templates) Render(b Brief) string {
	text := strings.TrimSpace(t[b.Role]) + "\n"
	parts := []string{"{{task}}", join(b.Task), "{{context}}", join(b.Context), "{{report}}", join(reporting(b.Role))}
	for i := 0; i < len(parts); i += 2 {
		if !strings.Contains(text, parts[i]) {
			text += "\n" + parts[i] + "\n"
		}
		if parts[i+1] == "" {
			text = strings.ReplaceAll(text, parts[i]+"\n\n", "")
		}
	}
	parts = append(parts, "{{gm}}", step.GM().String())
	// A client that echoes its prompt must not seem to report.
	return b.Role.Headings().Disarm(strings.NewReplacer(parts...).Replace(text))
}

func join(sections []Section) string {
	var parts []string
	for _, section := range sections {
		if text := strings.TrimSpace(section.Text); text != "" {
			parts = append(parts, "# "+section.Title+"\n\n"+text)
		}
	}
	return strings.Join(parts, "\n\n")
}

// maxListed keeps a list from crowding out the task.
const maxListed = 40

// List writes entries as a list, and counts those that it leaves out.
func List(entries []string) string {
	if len(entries) <= maxListed {
		return wholeList(entries)
	}
	return wholeList(entries[:maxListed]) + fmt.Sprintf("- and %d more\n", len(entries)-maxListed)
}

func wholeList(entries []string) string {
	var text strings.Builder
	for _, entry := range entries {
		text.WriteString("- " + strings.ReplaceAll(strings.TrimSpace(entry), "\n", "\n  ") + "\n")
	}
	return text.String()
}

// Quoted sets another's words apart from the brief's own.
func Quoted(text string) string {
	text = strings.TrimSpace(text)
	if text == "" {
		return ""
	}
	return "\n\n> " + strings.ReplaceAll(text, "\n", "\n> ")
}
