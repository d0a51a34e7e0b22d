package gitops

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// ReflogEntry is one value that a ref has had.
type ReflogEntry struct {
	ID      OID
	Parents []string
	Time    time.Time
	Action  string
	// Subject is that of the commit.
	Subject string
}

func (e ReflogEntry) Name() string { return fmt.Sprint(e.Time.Unix(), "-", e.ID) }

// Reflog lists a ref's values, newest first. A ref may have none on record.
func (r *Repo) Reflog(ref string) []ReflogEntry {
	out, _ := r.Git.Run(git.Command{Args: []string{
		"log", "--walk-reflogs", "--no-show-signature", "--date=unix", "--format=%H%x00%P%x00%gd%x00%gs%x00%s", ref, "--"}})
	var entries []ReflogEntry
	for _, line := range git.Records(out, "\n") {
		if f := strings.SplitN(line, "\x00", 5); len(f) == 5 {
			seconds := strings.TrimSuffix(f[2][strings.LastIndex(f[2], "{")+1:], "}")
			entries = append(entries, ReflogEntry{OID(f[0]), strings.Fields(f[1]), UnixTime(seconds), f[3], f[4]})
		}
	}
	return entries
}

// ReflogFile spares a run of git where it shows that there is nothing to find. ok is false where reflogs are not files.
func (r *Repo) ReflogFile(path ...string) (content []byte, ok bool) {
	if _, err := os.Stat(filepath.Join(r.CommonDir, "reftable")); err == nil {
		return nil, false
	}
	content, _ = os.ReadFile(filepath.Join(append([]string{r.CommonDir}, path...)...))
	return content, true
}

// ReflogState changes whenever a ref's reflog does, which its commit need not.
func (r *Repo) ReflogState(ref string) string {
	content, ok := r.ReflogFile("logs", ref)
	if !ok {
		content, _ = os.ReadFile(filepath.Join(r.CommonDir, "reftable", "tables.list"))
	}
	return string(content)
}
