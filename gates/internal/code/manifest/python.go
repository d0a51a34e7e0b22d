package manifest

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"gitgm/gates/internal/code/paths"
)

// pythonProject takes the nearest stated version, and the nearest list of dependencies.
func (r *Reader) pythonProject(dir string, dependencies map[string]bool) Version {
	var version Version
	for _, dir := range paths.Upwards(dir) {
		stated, requirements := readPyproject(r.file(dir, "pyproject.toml"))
		for _, name := range []string{"setup.cfg", "setup.py"} {
			more, listed := readSetup(r.file(dir, name))
			stated = cmp.Or(stated, more)
			requirements = append(requirements, listed...)
		}
		requirements = append(requirements, strings.Split(string(r.file(dir, "requirements.txt")), "\n")...)
		version = cmp.Or(version, stated, lowerBound(string(r.file(dir, ".python-version"))))
		if len(dependencies) > 0 {
			continue
		}
		for _, requirement := range requirements {
			if name := packageName(requirement); name != "" {
				dependencies[name] = true
			}
		}
	}
	return version
}

// packageName returns the normal form of the name that starts a requirement.
func packageName(requirement string) string {
	requirement = strings.Trim(requirement, " \t\r\"'")
	name := requirement[:strings.IndexAny(requirement+" ", " \t<>=!~;[@#(")]
	if strings.HasPrefix(name, "-") {
		return ""
	}
	return strings.NewReplacer("_", "-", ".", "-").Replace(strings.ToLower(name))
}

func readPyproject(content []byte) (Version, []string) {
	var file struct {
		Project struct {
			RequiresPython string `toml:"requires-python"`
			Dependencies   []string
		}
		Tool struct {
			Poetry struct{ Dependencies map[string]any }
		}
	}
	if toml.Unmarshal(content, &file) != nil {
		return unreadable, nil
	}
	constraint := file.Project.RequiresPython
	requirements := file.Project.Dependencies
	for name, value := range file.Tool.Poetry.Dependencies {
		if text, ok := value.(string); ok && name == "python" {
			constraint = cmp.Or(constraint, text)
		} else {
			requirements = append(requirements, name)
		}
	}
	return lowerBound(constraint), requirements
}

var (
	pythonRequires = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`python_requires\s*=\s*["']?([^"'\r\n]*)`) })
	// A list in brackets, as in setup.py, or indented lines, as in setup.cfg.
	installRequires = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`install_requires[ \t]*=[ \t]*(?:\[((?:[^\[\]]|\[[^\]]*\])*)\]|(.*(?:\n[ \t]+.*)*))`)
	})
)

// readSetup reads setup.cfg or setup.py as text: the latter is never run.
func readSetup(content []byte) (version Version, requirements []string) {
	if content == nil {
		return version, nil
	}
	if match := pythonRequires().FindSubmatch(content); match != nil {
		version = lowerBound(string(match[1]))
	}
	if match := installRequires().FindSubmatch(content); match != nil {
		requirements = strings.FieldsFunc(string(match[1])+string(match[2]), func(r rune) bool { return r == ',' || r == '\n' })
	}
	return version, requirements
}
