package formats

import (
	"slices"
	"strings"

	"gitgm/prd/internal/format"
)

// formatOf returns the format that takes items from a file, or nil.
func formatOf(file string) *format.Format {
	for _, f := range all {
		if f.HoldsItems(file) {
			return f
		}
	}
	return nil
}

// IsOwnPlanFile reports whether a file holds items of the project's own plan.
func IsOwnPlanFile(file string) bool { return formatOf(file) != nil }

// IsPlanFile reports whether a file holds items of that plan, or of another tool's.
func IsPlanFile(file string) bool { return IsOwnPlanFile(file) || toolOf(file) != nil }

// IsPlanning reports whether a file is a plan file, or lies in the folder of a planning tool.
func IsPlanning(file string) bool { return ToolFolderOf(file) != "" || IsOwnPlanFile(file) }

// IsToolFolder reports whether a planning tool gives its folder this name.
func IsToolFolder(name string) bool {
	return name != "" && slices.ContainsFunc(all, func(f *format.Format) bool { return f.ToolFolder == name })
}

// ToolFolderOf returns the planning tool's folder that a file lies in, or "".
func ToolFolderOf(file string) string {
	folder, _, inFolder := strings.Cut(file, "/")
	if !inFolder || !IsToolFolder(folder) {
		return ""
	}
	return folder
}

// IsShared reports whether any lane that works from a plan is expected to change a file.
func IsShared(file string) bool {
	for _, f := range all {
		if slices.Contains(f.Files, file) || matchesAny(f.SharedFiles, file) {
			return true
		}
	}
	return IsStatusFile(file) || toolOf(file) != nil
}

// ListFiles are a plan's files with fixed names, each of which lists many items.
func ListFiles(name Name) []string {
	var files []string
	for _, f := range formatsFor(name) {
		files = append(files, f.Files...)
	}
	return files
}

// Roots are the files and folders whose content decides a plan.
func Roots(name Name) []string {
	roots := ListFiles(name)
	for _, f := range formatsFor(name) {
		roots = append(roots, f.Folders...)
	}
	return roots
}

// Locations says where a plan is looked for, for a message.
func Locations() string {
	places := ListFiles(Name{})
	for _, f := range all {
		if len(f.Folders) > 0 {
			places = append(places, f.Folders[0])
		}
	}
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	return strings.Join(places, ", ") + " and the plans of " + strings.Join(names, ", ")
}
