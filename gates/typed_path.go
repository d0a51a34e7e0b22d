package gates

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gitgm/gates/ledger"
	"gitgm/gitops"
)

// typedPath reads a typed path: as the place of a finding, else as something that exists, else from the root.
func typedPath(repo *gitops.Repo, lane *gitops.Lane, typed string, present []Finding) (string, error) {
	if typed == "" {
		return "", nil
	}
	paths := repo.PathsMeant(typed)
	if len(paths) == 0 {
		return "", fmt.Errorf("%s is outside the repository", typed)
	}
	for _, path := range paths {
		for _, finding := range present {
			// A report shows a place as path:line.
			if path == finding.Path || path == fmt.Sprintf("%s:%d", finding.Path, finding.Line) {
				return finding.Path, nil
			}
		}
	}
	if paths[0] == "*" {
		return "." + ledger.OwnFiles, nil
	}
	for _, path := range paths {
		info, err := os.Lstat(filepath.Join(repo.Root, path))
		if err == nil && info.IsDir() {
			return path + "/", nil
		}
		if _, changed := lane.Change(path); changed || err == nil {
			return path, nil
		}
	}
	if strings.HasSuffix(typed, "/") {
		return paths[0] + "/", nil
	}
	return paths[0], nil
}
