package client

import (
	"cmp"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"gitgm/gitops/textfile"
)

const maxDefinition = 64 << 10

// Definition is what an agent's own file says of its limits.
type Definition struct {
	MaxTurns int  `json:"max_turns"`
	ReadOnly bool `json:"read_only"`
	// NoShell is set when it cannot run git.
	NoShell bool `json:"no_shell"`
}

// Definition returns that of the event's agent, as found from a worktree's root.
func (c *Client) Definition(root string, e *Event) Definition {
	if c.define == nil || e.AgentKind == "" {
		return Definition{}
	}
	return c.define(root, e.AgentKind)
}

// agentFields are the front matter of an agent's file.
type agentFields map[string]string

func named(kind string) func(file, name string) bool {
	return func(_, name string) bool { return name == kind }
}

// findDefinition looks through Markdown files for an agent. One with no name in its front matter has that of its file.
func findDefinition(files fs.FS, dir string, isWanted func(file, name string) bool) (found agentFields, ok bool) {
	// The walk returns only what its function does, which is never an error.
	_ = fs.WalkDir(files, dir, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := fs.Stat(files, path); err != nil || !info.Mode().IsRegular() || filepath.Ext(path) != ".md" {
			return nil //nolint:nilerr // One unreadable file does not hide the others.
		}
		file, err := files.Open(path)
		if err != nil {
			return nil //nolint:nilerr // As above.
		}
		defer file.Close()
		content, _ := io.ReadAll(io.LimitReader(file, maxDefinition)) // what could be read may hold the front matter
		fields := frontMatter(string(content))
		if isWanted(path, cmp.Or(fields["name"], strings.TrimSuffix(filepath.Base(path), ".md"))) {
			found = fields
			ok = true
			return fs.SkipAll
		}
		return nil
	})
	return found, ok
}

func (fields agentFields) limits() (definition Definition) {
	words := func(key string) []string {
		return strings.FieldsFunc(fields[key], func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	}
	may := func(tool string) bool {
		// A tool that is allowed in part, as in Bash(git:*), is allowed.
		allows := func(word string) bool { return word == tool || word == "*" || strings.HasPrefix(word, tool+"(") }
		allowed := words("tools")
		return (len(allowed) == 0 || slices.ContainsFunc(allowed, allows)) && !slices.Contains(words("disallowedtools"), tool)
	}
	definition.MaxTurns, _ = strconv.Atoi(fields["maxturns"]) // no number is no limit
	definition.ReadOnly = fields["permissionmode"] == "plan" || !may("Write") && !may("Edit")
	definition.NoShell = !may("Bash") && !may("PowerShell")
	return definition
}

// frontMatter reads each key by itself, since descriptions are often not valid YAML. A list comes joined by commas.
func frontMatter(content string) agentFields {
	rest, ok := strings.CutPrefix(strings.TrimSpace(withLF(string(textfile.UTF8([]byte(content))))), "---")
	if !ok {
		return nil
	}
	matter, _, _ := strings.Cut(rest, "\n---")
	var entries []string
	for line := range strings.Lines(matter) {
		if len(entries) == 0 || !strings.ContainsAny(line[:1], " \t-]#\n") {
			entries = append(entries, "")
		}
		entries[len(entries)-1] += line
	}
	fields := agentFields{}
	for _, entry := range entries {
		var pair map[string]yaml.Node
		_ = yaml.Unmarshal([]byte(entry), &pair) // a bad entry gives no field
		for key, node := range pair {
			for _, element := range node.Content {
				node.Value += element.Value + ","
			}
			fields[strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(key))] = node.Value
		}
	}
	return fields
}
