package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// locationVariables say where a hook's repository and index are.
var locationVariables = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}

// localVariables would send a git in another worktree to the hook's own, or change how paths are read.
var localVariables = append([]string{
	"GIT_COMMON_DIR", "GIT_IMPLICIT_WORK_TREE", "GIT_PREFIX", "GIT_INTERNAL_SUPER_PREFIX", "GIT_CONFIG",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE",
	"GIT_NO_REPLACE_OBJECTS", "GIT_REPLACE_REF_BASE", "GIT_DIFF_OPTS",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}, locationVariables...)

// WithoutLocalVariables takes out the variables that tie git to one worktree.
func WithoutLocalVariables(env []string) []string {
	return slices.DeleteFunc(env, func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(localVariables, name)
	})
}

// InheritedLocation keeps a hook's variables for its own worktree: under
// "commit -a", only GIT_INDEX_FILE shows what is being committed.
func InheritedLocation() []string {
	var env []string
	for _, name := range locationVariables {
		if value := os.Getenv(name); value != "" {
			if absolute, err := filepath.Abs(value); err == nil {
				env = append(env, name+"="+absolute)
			}
		}
	}
	return env
}
