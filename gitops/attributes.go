package gitops

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/go-git/go-git/v5/plumbing/format/gitattributes"

	"gitgm/gitops/textfile"
)

// AttributesFile is the name of the file that gives the paths in its folder their attributes.
const AttributesFile = ".gitattributes"

// foldersAbove lists the folders above a path, outermost first, starting with ".".
func foldersAbove(file string) []string {
	above := []string{"."}
	for i, char := range file {
		if char == '/' {
			above = append(above, file[:i])
		}
	}
	return above
}

// AttributeFiles joins every attributes file that git would consult for a path on disk. A NUL ends each, also one that is not there.
func (r *Repo) AttributeFiles(worktree, file string) string {
	config := r.Config()
	var text strings.Builder
	add := func(name string, stat func(string) (os.FileInfo, error)) {
		if info, err := stat(name); err == nil && info.Mode().IsRegular() {
			content, _ := os.ReadFile(name) // git too passes over one that it cannot read
			text.Write(content)
		}
		text.WriteByte(0)
	}
	add(config.PersonalFile("core.attributesfile", "attributes"), os.Stat)
	add(filepath.Join(r.CommonDir, "info", "attributes"), os.Stat)
	for _, folder := range foldersAbove(file) {
		if worktree != "" {
			add(filepath.Join(worktree, folder, AttributesFile), os.Lstat)
		}
	}
	return text.String()
}

// Attributes answers from the .gitattributes files of one state of the files.
// Git 2.39 can only ask a checkout, so the patterns are matched here.
type Attributes struct {
	read     func(path string) ([]byte, error)
	byFolder sync.Map
}

// IsSet reports whether an attribute is on for a path, and whether any pattern mentions it.
func (a *Attributes) IsSet(file, attribute string) (set, mentioned bool) {
	found := a.find(file, attribute)
	if found == nil {
		return false, false
	}
	return found.IsSet() || found.IsValueSet() && found.Value() != "false", !found.IsUnspecified()
}

// Value returns what an attribute is set to for a path, or "".
func (a *Attributes) Value(file, attribute string) string {
	found := a.find(file, attribute)
	if found == nil {
		return ""
	}
	return found.Value()
}

// find returns the attribute as the last pattern that mentions it for a path has it, or nil.
func (a *Attributes) find(file, attribute string) gitattributes.Attribute {
	segments := strings.Split(file, "/")
	for _, folder := range slices.Backward(foldersAbove(file)) {
		for _, rule := range slices.Backward(a.rules(folder)) {
			i := slices.IndexFunc(rule.Attributes, func(at gitattributes.Attribute) bool { return at.Name() == attribute })
			if i >= 0 && rule.Pattern != nil && rule.Pattern.Match(segments) {
				return rule.Attributes[i]
			}
		}
	}
	return nil
}

func (a *Attributes) rules(folder string) []gitattributes.MatchAttribute {
	if rules, ok := a.byFolder.Load(folder); ok {
		return rules.([]gitattributes.MatchAttribute)
	}
	var domain []string
	if folder != "." {
		domain = strings.Split(folder, "/")
	}
	content, _ := a.read(path.Join(folder, AttributesFile)) // most folders have none
	var rules []gitattributes.MatchAttribute
	for line := range bytes.Lines(textfile.WithoutMark(content)) {
		// An empty pattern and one that ends in a slash match no file in git, and make go-git panic.
		if bytes.HasPrefix(bytes.TrimSpace(line), []byte(`""`)) {
			continue
		}
		// Git skips a bad line and reads on.
		if rule, err := gitattributes.ParseAttributesLine(string(line), domain, false); err == nil && !strings.HasSuffix(rule.Name, "/") {
			rules = append(rules, rule)
		}
	}
	a.byFolder.Store(folder, rules)
	return rules
}
