package formats

import (
	"io/fs"
	"slices"
	"strings"

	"gitgm/prd/internal/beads"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/kiro"
	"gitgm/prd/internal/openspec"
	"gitgm/prd/internal/speckit"
	"gitgm/prd/internal/taskmaster"
)

// tools lists the formats of other tools. One of their plans counts where a project has none of its own.
var tools = []*format.Tool{
	speckit.Tool,
	taskmaster.Tool,
	beads.Tool,
	openspec.Tool,
	kiro.Tool,
}

// Name picks one plan of another tool. The zero Name stands for the project's own plan.
type Name = format.Name

// Here is what tools go by to tell which of their plans is current.
type Here = format.Here

// toolOf returns the tool that keeps a plan in a file, or nil.
func toolOf(file string) *format.Tool {
	for _, tool := range tools {
		if tool.IsPlanFile(file) {
			return tool
		}
	}
	return nil
}

// ToolName is what messages call the tool that keeps a plan in a file. It is empty if none does.
func ToolName(file string) string {
	if tool := toolOf(file); tool != nil {
		return tool.Name
	}
	return ""
}

// ChangeWith names the commands that change a plan file of another tool. It is empty where the file itself is edited.
func ChangeWith(file string) string {
	if tool := toolOf(file); tool != nil {
		return tool.ChangeWith
	}
	return ""
}

// BelongsToToolOf reports whether a file lies in the folder of the tool that keeps a plan file.
func BelongsToToolOf(planFile, file string) bool {
	if tool := toolOf(planFile); tool != nil {
		return slices.ContainsFunc(tool.Folders, func(folder string) bool { return strings.HasPrefix(file, folder+"/") })
	}
	folder := ToolFolderOf(planFile)
	return folder != "" && folder == ToolFolderOf(file)
}

// ParseName reads what [Name.String] writes. It reports false unless a tool keeps plans at that path.
func ParseName(text string) (Name, bool) {
	name := Name{File: text}
	if toolOf(text) == nil {
		name.File, name.Part, _ = strings.Cut(text, format.PartMark)
	}
	return name, fs.ValidPath(name.File) && toolOf(name.File) != nil
}

// Find lists the plan files of other tools in a project.
func Find(fsys fs.FS) ([]string, error) {
	var files []string
	for _, tool := range tools {
		found, err := tool.Find(&format.Reader{FS: fsys})
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

// NamesAt lists the plans that a path may mean: the one in a file, or those in a folder.
func NamesAt(fsys fs.FS, path string) ([]Name, error) {
	if name, isPlan := ParseName(path); isPlan && exists(fsys, name) {
		return []Name{fullName(fsys, name)}, nil
	}
	folder, part, _ := strings.Cut(path, format.PartMark)
	files, err := Find(fsys)
	var names []Name
	for _, file := range files {
		if strings.HasPrefix(file, folder+"/") {
			names = append(names, fullName(fsys, Name{File: file, Part: part}))
		}
	}
	return names, err
}

func fullName(fsys fs.FS, name Name) Name {
	if tool := toolOf(name.File); tool.FullName != nil {
		return tool.FullName(&format.Reader{FS: fsys}, name)
	}
	return name
}

func exists(fsys fs.FS, name Name) bool {
	_, err := fs.Stat(fsys, name.File)
	return !format.IsAbsent(err)
}

// Current lists the plans that their tools mark as current, one for a tool at most. A mark may be ahead of its plan, which is then unwritten.
func Current(fsys fs.FS, here Here) (written []Name, unwritten Name, err error) {
	for _, tool := range tools {
		if tool.Current == nil {
			continue
		}
		name, err := tool.Current(&format.Reader{FS: fsys}, here)
		switch {
		case err != nil:
			return nil, Name{}, err
		case name.File == "":
		case exists(fsys, name):
			written = append(written, name)
		default:
			unwritten = name
		}
	}
	return written, unwritten, nil
}

// IsOwnPlace reports whether a path is one of the places of a project's own plan.
func IsOwnPlace(path string) bool {
	return slices.Contains(Roots(Name{}), path) || IsToolFolder(path)
}

// HasToolFolder reports whether a project has the folder of a plan of its own, though perhaps with no item yet.
func HasToolFolder(fsys fs.FS) bool {
	for _, f := range all {
		info, err := fs.Stat(fsys, f.ToolFolder)
		if f.ToolFolder != "" && err == nil && info.IsDir() {
			return true
		}
	}
	return false
}
