package client

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"gitgm/gitops/textfile"
)

// installation is one copy of a plugin. One that a single project uses names that project.
type installation struct{ InstallPath, ProjectPath string }

// definePlugin finds an agent of an installed plugin. Its name has the folders below "agents" in front, as in review:security.
func definePlugin(plugins, plugin, agent string) Definition {
	for _, installed := range installationsOf(plugins, plugin) {
		files := os.DirFS(installed.InstallPath)
		for _, place := range agentPlaces(files) {
			fields, found := findDefinition(files, place, func(file, name string) bool {
				folders, _ := path.Split(strings.TrimPrefix(strings.TrimPrefix(file, place), "/"))
				return strings.ReplaceAll(folders, "/", ":")+name == agent
			})
			if found {
				delete(fields, "permissionmode") // Claude Code lets no plugin set it
				return fields.limits()
			}
		}
	}
	return Definition{}
}

// installationsOf lists a plugin's copies from any marketplace: this project's, then the user's, then those of other
// projects, one of which may be another worktree of this one.
func installationsOf(plugins, plugin string) []installation {
	var list struct{ Plugins map[string][]installation }
	readJSON(os.DirFS(plugins), "installed_plugins.json", &list)
	var own, users, others []installation
	for _, id := range slices.Sorted(maps.Keys(list.Plugins)) {
		if !strings.HasPrefix(id, plugin+"@") {
			continue
		}
		for _, installed := range list.Plugins[id] {
			switch installed.ProjectPath {
			case "":
				users = append(users, installed)
			case os.Getenv("CLAUDE_PROJECT_DIR"):
				own = append(own, installed)
			default:
				others = append(others, installed)
			}
		}
	}
	return slices.Concat(own, users, others)
}

// agentPlaces lists the files and folders that hold a plugin's agents. Its manifest may name one, or a list.
func agentPlaces(plugin fs.FS) []string {
	const manifest = ".claude-plugin/plugin.json"
	var one struct{ Agents string }
	var many struct{ Agents []string }
	readJSON(plugin, manifest, &one)
	readJSON(plugin, manifest, &many)
	var places []string
	for _, place := range append(many.Agents, one.Agents, "agents") {
		if place != "" {
			places = append(places, path.Clean(place))
		}
	}
	return places
}

// readJSON takes what it can from a file of the client's. An agent whose definition is not found has no limits.
func readJSON(files fs.FS, name string, into any) {
	content, _ := fs.ReadFile(files, name)
	_ = json.Unmarshal(textfile.UTF8(content), into)
}
