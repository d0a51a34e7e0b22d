package manual

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed scripts
var scripts embed.FS

// scriptPlaces says where, in a folder of shared data, each shell looks for a completion.
var scriptPlaces = map[string]string{
	"bash": "bash-completion/completions/git-gm",
	"fish": "fish/vendor_conf.d/git-gm.fish",
	"zsh":  "zsh/site-functions/_git-gm",
}

// Shells lists those that have a completion.
func Shells() []string { return slices.Sorted(maps.Keys(scriptPlaces)) }

// Script returns a shell's completion.
func Script(shell string) (string, error) {
	if scriptPlaces[shell] == "" {
		return "", fmt.Errorf("unknown shell %q: choose from %s", shell, strings.Join(Shells(), ", "))
	}
	script, err := scripts.ReadFile("scripts/git-gm." + shell)
	// A checkout on Windows may have changed the line ends.
	return strings.ReplaceAll(string(script), "\r\n", "\n"), err
}

// Places are the folders that the pages and the completions go into.
type Places struct {
	Pages string `json:"pages"`
	// Data is such as /usr/share.
	Data string `json:"data"`
}

// Under returns the places beneath a prefix such as /usr/local.
func Under(prefix string) Places {
	return Places{Pages: filepath.Join(prefix, "share", "man", "man1"), Data: filepath.Join(prefix, "share")}
}

// UserPlaces returns where this user's man and shells look unasked. For each folder on the
// PATH, man searches its folder man, and ../share/man if it is named bin, so the pages go beside the program.
func UserPlaces() (Places, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return Places{}, fmt.Errorf("%w: name a folder with --prefix", err)
	}
	places := Places{Data: filepath.Join(home, ".local", "share")}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		places.Data = data
	}
	// The name on the PATH counts, since it may be a link.
	program, err := exec.LookPath("git-gm")
	if err != nil {
		program, err = os.Executable()
	}
	if dir := filepath.Dir(program); filepath.Base(dir) == "bin" {
		places.Pages = Under(filepath.Dir(dir)).Pages
	} else {
		places.Pages = filepath.Join(dir, "man", "man1")
	}
	return places, err
}

// ScriptFile is where a shell's completion goes.
func (p Places) ScriptFile(shell string) string {
	return filepath.Join(p.Data, filepath.FromSlash(scriptPlaces[shell]))
}

func (m Manual) files(places Places) map[string]string {
	files := map[string]string{}
	for name, page := range m.Pages() {
		files[filepath.Join(places.Pages, name)] = page
	}
	for _, shell := range Shells() {
		files[places.ScriptFile(shell)], _ = Script(shell)
	}
	return files
}

// Install writes the pages and the completions.
func (m Manual) Install(places Places) error {
	for file, content := range m.files(places) {
		err := os.MkdirAll(filepath.Dir(file), 0o755)
		if err == nil {
			err = os.WriteFile(file, []byte(content), 0o644)
		}
		if err != nil {
			return fmt.Errorf("%w: name a folder that you can write with --prefix", err)
		}
	}
	return nil
}

// Remove deletes the files that Install writes.
func (m Manual) Remove(places Places) error {
	for file := range m.files(places) {
		if err := os.Remove(file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
