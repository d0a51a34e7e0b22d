// Package speckit reads the tasks.md of a spec-kit feature.
package speckit

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"gitgm/prd/internal/format"
	"gitgm/prd/lazy"
)

const (
	toolFolder  = ".specify"
	specsFolder = "specs"
	tasksFile   = "tasks.md"
)

// Tool is spec-kit. Its specs folder is not among the Folders, since tasks ask for changes there.
var Tool = &format.Tool{
	Name:       "spec-kit",
	Folders:    []string{toolFolder},
	IsPlanFile: isPlanFile,
	Find:       find,
	Current:    current,
	Read:       read,
}

// featureNumber matches what the name of a feature's folder or branch starts with: a count, or a date and a time.
var featureNumber = lazy.Pattern(`^(?:\d{8}-\d{6}|\d{3,})-`)

// isPlanFile also takes the features of a project in a subfolder, and those that are kept outside specs.
func isPlanFile(file string) bool {
	if path.Base(file) != tasksFile {
		return false
	}
	folders := strings.Split(path.Dir(file), "/")
	if slices.Contains(folders, ".kiro") || slices.Contains(folders, "openspec") {
		return false
	}
	return slices.Contains(folders, specsFolder) || featureNumber().MatchString(folders[len(folders)-1])
}

// find passes over the specs folder of a project that shows no sign of spec-kit.
func find(r *format.Reader) ([]string, error) {
	features, err := featuresIn(r)
	if err != nil {
		return nil, err
	}
	var files []string
	for _, feature := range features {
		file := path.Join(feature, tasksFile)
		if exists(r, file) && isFeature(r, feature) {
			files = append(files, file)
		}
	}
	return files, nil
}

// featuresIn lists the folders that may be features.
func featuresIn(r *format.Reader) ([]string, error) {
	var features []string
	for _, folder := range []string{specsFolder, path.Join(toolFolder, specsFolder)} {
		entries, err := fs.ReadDir(r.FS, folder)
		if err != nil && !format.IsAbsent(err) {
			return nil, format.InFile(folder, err)
		}
		for _, entry := range entries {
			features = append(features, path.Join(folder, entry.Name()))
		}
	}
	return features, nil
}

// isFeature goes by the folder's own looks where .specify is not committed.
func isFeature(r *format.Reader, folder string) bool {
	if exists(r, toolFolder) {
		return true
	}
	isNumbered := featureNumber().MatchString(path.Base(folder))
	return isNumbered && exists(r, path.Join(folder, "spec.md")) && exists(r, path.Join(folder, "plan.md"))
}

func exists(r *format.Reader, name string) bool {
	_, err := fs.Stat(r.FS, name)
	return err == nil
}
