package reach

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// sharedness is 0 for a name that says nothing of common code, and else higher the more plainly it does: "utils.ts", "strutil".
func sharedness(name string) int {
	stem := paths.Stem(name)
	parts := words.Split(stem)
	for i, shared := range source.SharedNames {
		isSuffix := strings.HasPrefix(shared, "util") && strings.HasSuffix(stem, shared)
		isPlain := strings.EqualFold(strings.Trim(stem, "_"), shared)
		switch {
		case isPlain:
			return 2*len(source.SharedNames) - i
		case isSuffix, len(parts) > 0 && parts[len(parts)-1] == shared:
			return len(source.SharedNames) - i
		}
	}
	return 0
}

// isShared reports whether a file is common code for another: its path is named so where the two part, or it lies in a folder above.
// A feature's own utils folder serves only that feature.
func isShared(file, user string) bool {
	parent := CommonFolder(file, user)
	below := partsBelow(parent, file)
	for len(below) > 1 && containers.Has(below[0]) {
		below = below[1:]
	}
	return len(below) <= 1 || sharedness(below[0]) > 0
}

// containers are the folders that only gather packages.
const containers language.Words = "internal pkg src packages crates"

// CommonFolder is the deepest folder that holds all the files. The root is ".".
func CommonFolder(files ...string) string {
	folder := path.Dir(files[0])
	for _, file := range files {
		for !isIn(file, folder) {
			folder = path.Dir(folder)
		}
	}
	return folder
}

// isIn reports whether a path is a folder or lies below it.
func isIn(name, folder string) bool {
	return folder == "." || name == folder || strings.HasPrefix(name, folder+"/")
}

// partsBelow splits what follows a folder in a path.
func partsBelow(folder, name string) []string {
	if name == folder {
		return nil
	}
	return strings.Split(strings.TrimPrefix(name, folder+"/"), "/")
}

// relative is the path to a file from the folder of another, starting with a dot.
func relative(from, to string) string {
	parent := CommonFolder(from, to)
	ups := slices.Repeat([]string{".."}, len(partsBelow(parent, from))-1)
	if len(ups) == 0 {
		ups = []string{"."}
	}
	return strings.Join(append(ups, partsBelow(parent, to)...), "/")
}
