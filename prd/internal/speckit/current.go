package speckit

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
)

const pointerFile = toolFolder + "/feature.json"

// current goes by today's marks, and then by those of older installs. The first mark that is set decides.
// Its feature may have no tasks yet, and is current all the same: those of another feature are not to be run.
func current(r *format.Reader, here format.Here) (format.Name, error) {
	folder, err := currentFolder(r, here)
	if err != nil || folder == "" {
		return format.Name{}, err
	}
	return format.Name{File: path.Join(folder, tasksFile)}, nil
}

func currentFolder(r *format.Reader, here format.Here) (string, error) {
	if written := here.Getenv("SPECIFY_FEATURE_DIRECTORY"); written != "" {
		return inProject(r, here.Root, written), nil
	}
	written, err := readPointer(r)
	if err != nil {
		return "", err
	}
	if written != "" {
		return inProject(r, here.Root, written), nil
	}
	return featureNamed(r, cmp.Or(here.Getenv("SPECIFY_FEATURE"), here.Branch))
}

func readPointer(r *format.Reader) (string, error) {
	text, _, err := r.ReadData(pointerFile)
	if err != nil || isBlank(text) {
		return "", err
	}
	keys, err := doc.ParseJSON(text)
	if err != nil {
		return "", format.InFile(pointerFile, err)
	}
	return keys.Get(doc.Fold("feature_directory")).String(), nil
}

// inProject returns a feature's folder from the project's root, or "" if it is not here.
func inProject(r *format.Reader, root, written string) string {
	written = strings.ReplaceAll(written, `\`, "/")
	folder := path.Clean(strings.TrimPrefix(written, filepath.ToSlash(root)+"/"))
	// A committed pointer may hold the absolute path of another clone.
	if at := strings.LastIndex(folder, "/"+specsFolder+"/"); at >= 0 && !exists(r, folder) && isAbsolute(folder) {
		folder = folder[at+1:]
	}
	if !fs.ValidPath(folder) || !exists(r, folder) || !isPlanFile(path.Join(folder, tasksFile)) {
		return ""
	}
	return folder
}

func isAbsolute(name string) bool { return path.IsAbs(name) || strings.Index(name, ":/") == 1 }

// featureNamed returns the feature with a branch's name, or else the only one with its number.
func featureNamed(r *format.Reader, branch string) (string, error) {
	features, err := featuresIn(r)
	if err != nil {
		return "", err
	}
	name := path.Base(branch) // as in feature/004-login
	number := featureNumber().FindString(name)
	features = slices.DeleteFunc(features, func(feature string) bool {
		own := path.Base(feature)
		isMeant := own == name || number != "" && strings.HasPrefix(own, number)
		return !isMeant || !isFeature(r, feature)
	})
	for _, feature := range features {
		if len(features) == 1 || path.Base(feature) == name {
			return feature, nil
		}
	}
	return "", nil
}
