package verify

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/prd"
)

// MustHave is the rule for a promise of the plan that the files do not keep.
var MustHave = &gate.Rule{
	ID: "verify/must-have", Standard: gate.Error, Strict: gate.Error,
	Summary: "At finish, an artifact or a link of the item's must_haves is missing.",
	Why:     "Parts that exist and are never wired together pass their own tests.",
	Example: `The plan promises that Chat.tsx matches "fetch.*api/chat", and the component never calls the route.`,
	WaysOut: []step.Step{
		step.Say("Add what is missing."),
		step.Say("If the design changed, change the plan's must_haves, or waive the finding with the reason."),
	},
}

func mustHaves(s *gate.Subject, item prd.Item) ([]gate.Finding, error) {
	files := s.Repo.FilesOf(s.Lane)
	var findings []gate.Finding
	var failures []error
	note := func(file, fault string, err error) {
		failures = append(failures, err)
		if fault != "" {
			findings = append(findings, gate.Finding{
				Rule: MustHave.ID, Path: file, Message: fmt.Sprintf("%s promises %s", item.ID, fault),
				Next:    step.Say("add it").Or(gate.Allow(MustHave, file)),
				Related: []gate.Related{{Lane: s.Lane.Name, Item: item.ID, Path: item.Source, Line: item.Line}},
			})
		}
	}
	promised := item.MustHaves()
	for _, artifact := range promised.Artifacts {
		if isPath(artifact.Path) {
			fault, err := artifactFault(files, artifact)
			note(artifact.Path, fault, err)
		}
	}
	for _, link := range promised.Links {
		if from := linkSource(item, link); from != "" {
			fault, err := linkFault(files, from, endOf(item, link.To), link)
			note(from, fault, err)
		}
	}
	return findings, errors.Join(failures...)
}

// Unchecked lists what an item promises that neither this gate nor its verify command is known to test.
func Unchecked(item prd.Item) []string {
	promised := item.MustHaves()
	var lines []string
	for _, line := range slices.Concat(item.Acceptance, promised.Truths) {
		isCommand := item.Verify != "" && (line == item.Verify || strings.Contains(line, "`"+item.Verify+"`"))
		if !isCommand && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	for _, artifact := range promised.Artifacts {
		if !isPath(artifact.Path) {
			lines = append(lines, artifact.Path+" exists")
		}
	}
	for _, link := range promised.Links {
		if linkSource(item, link) != "" {
			continue
		}
		line := link.Via
		if link.From != "" {
			line = strings.TrimSuffix(fmt.Sprintf("%s reaches %s: %s", link.From, link.To, link.Via), ": ")
		}
		lines = append(lines, line)
	}
	return lines
}

// isPath tells a path in the repository from prose, a template or a place outside.
func isPath(text string) bool {
	extension := path.Ext(text)
	hasExtension := extension != "" && !strings.Contains(extension, " ")
	isProse := strings.Contains(text, " ") && !hasExtension
	return !isProse && fs.ValidPath(strings.TrimSuffix(text, "/")) && !strings.ContainsAny(text, "<>~$")
}

func artifactFault(files fs.FS, artifact prd.Artifact) (string, error) {
	content, found, err := contentAt(files, artifact.Path)
	switch {
	case err != nil:
		return "", err
	case !found:
		return "this file, and it is missing", nil
	}
	if lines := bytes.Count(content, []byte("\n")) + 1; lines < artifact.MinLines {
		return fmt.Sprintf("at least %d lines here, and there are %d", artifact.MinLines, len(slices.Collect(bytes.Lines(content)))), nil
	}
	var lacking []string
	for _, text := range artifact.Contains {
		if !mentions(content, text) {
			lacking = append(lacking, fmt.Sprintf("%q", text))
		}
	}
	for _, export := range artifact.Exports {
		// An export may come with its signature or a remark.
		if name, _, _ := strings.Cut(strings.ReplaceAll(export, "(", " "), " "); !hasName(content, name[strings.LastIndex(name, ".")+1:]) {
			lacking = append(lacking, export)
		}
	}
	if len(lacking) > 0 {
		return strings.Join(lacking, ", ") + " in this file, which lacks it", nil
	}
	return "", nil
}

// contentAt returns a file, or all the files of a folder or a glob.
func contentAt(files fs.FS, name string) (content []byte, found bool, err error) {
	name = strings.TrimSuffix(name, "/")
	pattern := strings.NewReplacer("[", `\[`, "]", `\]`).Replace(name)
	if info, err := fs.Stat(files, name); err == nil && info.IsDir() {
		pattern += "/**"
	} else if err == nil {
		content, err = fs.ReadFile(files, name)
		return content, true, err
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, false, err
	}
	err = doublestar.GlobWalk(files, pattern, func(file string, _ fs.DirEntry) error {
		more, err := fs.ReadFile(files, file)
		content = append(content, more...)
		found = true
		return err
	}, doublestar.WithFilesOnly())
	return content, found, err
}

// mentions takes text literally or as a pattern, since plans use both. A formatter's line breaks make no difference.
func mentions(content []byte, text string) bool {
	oneLine := bytes.Join(bytes.Fields(content), []byte(" "))
	if bytes.Contains(oneLine, []byte(strings.Join(strings.Fields(text), " "))) {
		return true
	}
	pattern, err := regexp.Compile("(?m)" + text)
	return err == nil && (pattern.Match(content) || pattern.Match(oneLine))
}

func hasName(content []byte, name string) bool {
	pattern, err := regexp.Compile(`(^|\W)` + regexp.QuoteMeta(name) + `($|\W)`)
	return err != nil || pattern.Match(content) || bytes.Contains(content, []byte("export *"))
}

// linkSource returns the file that a link starts from, or "" when the link cannot be tested.
func linkSource(item prd.Item, link prd.Link) string {
	// Go's patterns have no look-around.
	if link.Pattern == "" || strings.Contains(link.Pattern, "(?") && !strings.Contains(link.Pattern, "(?:") {
		return ""
	}
	return endOf(item, link.From)
}

// endOf returns the file that one end of a link names, in full or by its last parts, or "".
func endOf(item prd.Item, text string) string {
	name, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimPrefix(text, "./"), ":", " "), " ")
	if name == "" || !isPath(name) {
		return ""
	}
	known := slices.Clone(item.Files)
	for _, artifact := range item.MustHaves().Artifacts {
		known = append(known, artifact.Path)
	}
	if i := slices.IndexFunc(known, func(file string) bool { return strings.HasSuffix(file, "/"+name) }); i >= 0 && !slices.Contains(known, name) {
		return known[i]
	}
	if slices.Contains(known, name) || strings.Contains(name, "/") && path.Ext(name) != "" {
		return name
	}
	return ""
}

// linkFault looks for the pattern at either end, since plans mean either.
func linkFault(files fs.FS, from, to string, link prd.Link) (string, error) {
	content, found, err := contentAt(files, from)
	switch {
	case err != nil || mentions(content, link.Pattern):
		return "", err
	case !found:
		return fmt.Sprintf("a link from this file to %s, and the file is missing", link.To), nil
	case to != "":
		content, _, err = contentAt(files, to)
		if err != nil || mentions(content, link.Pattern) {
			return "", err
		}
	}
	return fmt.Sprintf("a link from this file to %s, and nothing matches %s", link.To, link.Pattern), nil
}
