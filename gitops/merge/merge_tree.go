package merge

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// runMergeTree runs one "git merge-tree" for all the requests. It calls no resolver.
// The style is a value of merge.conflictStyle, or "" for the user's.
func runMergeTree(r *gitops.Repo, store Store, style string, requests []Request) ([]Result, error) {
	command, err := store.command(r, "merge-tree", "--write-tree", "--stdin", "-z")
	if err != nil {
		return nil, err
	}
	if style != "" {
		command.Args = append([]string{"-c", "merge.conflictStyle=" + style}, command.Args...)
	}
	for _, req := range requests {
		command.Stdin = fmt.Appendf(command.Stdin, "%s %s\n", req.Ours, req.Theirs)
	}
	out, err := r.Git.Run(command)
	const unknownOption = 129
	if git.ExitedWith(err, unknownOption) {
		return nil, errors.New("trial merges need git 2.39 or later")
	}
	if err != nil {
		return nil, err
	}
	fields := fieldReader(git.Records(out, "\x00"))
	results := make([]Result, len(requests))
	for i := range results {
		results[i] = parseResult(&fields)
		if results[i].Tree == "" {
			return nil, errors.New("git merge-tree stopped early")
		}
	}
	return results, nil
}

// conflictStyle is fixed for trials, which read the markers and must not depend on the user's taste.
func (s Store) conflictStyle() string {
	if s == Scratch {
		return "merge"
	}
	return ""
}

// command is a run of git that writes its objects to the store.
func (s Store) command(r *gitops.Repo, args ...string) (git.Command, error) {
	if s == Repository {
		return git.Command{Online: true, Args: args}, nil
	}
	env, err := r.Objects.ScratchEnv()
	return git.Command{Env: env, Args: args}, err
}

// fieldReader hands out fields in turn, and "" after the last.
type fieldReader []string

func (f *fieldReader) next() string {
	if len(*f) == 0 {
		return ""
	}
	field := (*f)[0]
	*f = (*f)[1:]
	return field
}

// kinds maps git's labels, which it promises never to change, to ours.
var kinds = map[string]Kind{
	"contents":                           Content,
	"binary":                             Binary,
	"modify/delete":                      ModifyDelete,
	"rename/rename":                      RenameRename,
	"rename/delete":                      RenameDelete,
	"file/directory":                     FileFolder,
	"directory rename suggested":         FolderRename,
	"directory rename collision":         FolderRename,
	"directory rename unclear split":     FolderRename,
	"file in way of directory rename":    FolderRename,
	"distinct modes":                     Mode,
	"submodule":                          Submodule,
	"submodule with possible resolution": Submodule,
	"submodule not initialized":          Submodule,
	"submodule history not available":    Submodule,
	"submodule may have rewinds":         Submodule,
	"submodule lacks merge base":         Submodule,
}

// parseResult reads a status, a tree and, after a conflict, the stages and
// then the messages. An empty field ends each list.
func parseResult(fields *fieldReader) Result {
	isClean := fields.next() == "1"
	result := Result{Tree: gitops.OID(fields.next())}
	staged := parseStages(fields)
	if isClean {
		return result
	}
	for header := fields.next(); header != ""; header = fields.next() {
		count, err := strconv.Atoi(header)
		if err != nil {
			continue // advice on submodules, in prose
		}
		var paths []string
		for range min(count, len(*fields)) {
			paths = append(paths, fields.next())
		}
		label, isConflict := strings.CutPrefix(fields.next(), "CONFLICT")
		fields.next() // the message, in prose
		// For a binary file or a submodule, git says what it is and then adds "contents".
		last := len(result.Conflicts) - 1
		isRepeat := last >= 0 && slices.Equal(result.Conflicts[last].Paths, paths)
		if isConflict && len(paths) > 0 && !isRepeat {
			kind := cmp.Or(kinds[strings.Trim(label, " ()")], Other)
			result.Conflicts = append(result.Conflicts, staged.conflict(kind, paths))
		}
	}
	result.Conflicts = append(result.Conflicts, staged.unexplained(result.Conflicts)...)
	return result
}

// stages holds the base's, our and their version of each unmerged path.
type stages map[string][3]gitops.File

// parseStages reads fields of the form "MODE ID STAGE\tPATH".
func parseStages(fields *fieldReader) stages {
	staged := stages{}
	for field := fields.next(); field != ""; field = fields.next() {
		entry, path, _ := strings.Cut(field, "\t")
		facts := strings.Fields(entry)
		if len(facts) != 3 {
			continue
		}
		if stage := slices.Index([]string{"1", "2", "3"}, facts[2]); stage >= 0 {
			versions := staged[path]
			versions[stage] = gitops.File{Path: path, Blob: gitops.ParseBlob(facts[0], facts[1])}
			staged[path] = versions
		}
	}
	return staged
}

// conflict takes each version from the first of the paths that has one.
func (s stages) conflict(kind Kind, paths []string) Conflict {
	c := Conflict{Kind: kind, Path: paths[0], Paths: paths}
	for _, path := range paths {
		c.Base = cmp.Or(c.Base, s[path][0])
		c.Ours = cmp.Or(c.Ours, s[path][1])
		c.Theirs = cmp.Or(c.Theirs, s[path][2])
	}
	if kind == Content && !c.Base.Exists() {
		c.Kind = AddAdd
	}
	return c
}

// unexplained makes conflicts for what git refused and gave no reason for, so that such a merge never passes for clean.
func (s stages) unexplained(explained []Conflict) []Conflict {
	var conflicts []Conflict
	named := Paths(explained)
	for _, path := range slices.Sorted(maps.Keys(s)) {
		if _, isNamed := slices.BinarySearch(named, path); !isNamed {
			conflicts = append(conflicts, s.conflict(Other, []string{path}))
		}
	}
	if len(explained) == 0 && len(conflicts) == 0 {
		return []Conflict{s.conflict(Other, []string{"."})}
	}
	return conflicts
}
