package runner

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gitgm/gates/phrase"
	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/gitops/shellword"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// summaryTrailer names the item in the message of the commit with its summary.
const summaryTrailer = "Gm-Summary"

// commitStatusFiles puts an item's summary and the plan's status files in a commit after its work, if its format has any.
func (j *job) commitStatusFiles(repo *gitops.Repo, lane *gitops.Lane, merged gitops.OID) (gitops.OID, error) {
	if !formats.RecordsCompletion(j.item) {
		return merged, nil
	}
	summarized, err := repo.Trailer(merged, summaryTrailer)
	if err != nil || summarized == j.item.ID {
		return merged, err
	}
	work := prd.Completion{Item: j.item, Report: secret.Redact(j.state.Completion.Report), Files: gitops.Paths(lane.Changes), Date: time.Now()}
	for _, commit := range slices.Backward(lane.Commits) {
		work.Commits = append(work.Commits, commit.ID.Short()+" "+commit.Subject)
	}
	tracked := repo.FilesAt(merged)
	if _, err := fs.Stat(tracked, j.item.Source); err != nil {
		return merged, j.run.writeUntrackedStatus(formats.Summary(tracked, work))
	}
	files, err := formats.SummaryAndStatusFiles(tracked, work)
	if err != nil || len(files) == 0 {
		return merged, err
	}
	tree, err := repo.TreeWithFiles(merged, files)
	if err != nil {
		return "", fmt.Errorf("cannot write %s: %w", phrase.Some(slices.Sorted(maps.Keys(files))), err)
	}
	return repo.NewCommit(tree, fmt.Sprintf("docs(%s): complete the plan\n\n%s: %s\n", j.item.ID, summaryTrailer, j.item.ID), merged)
}

// untrackedStatusDir holds the summaries and status files of a plan that git does not track.
// No commit can hold them, and the user's checkout is not written to.
func (r *run) untrackedStatusDir() string {
	return filepath.Join(r.repo.Store.StateDir(), "run", "books")
}

func (r *run) writeUntrackedStatus(files map[string][]byte) error {
	for name, content := range files {
		file := filepath.Join(r.untrackedStatusDir(), filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// saveUntrackedStatusFiles adds the status files to the summaries that the user has yet to take in, and says how to.
func (r *run) saveUntrackedStatusFiles(plan *prd.Plan) {
	home, err := gitops.OpenWorktreeFS(r.planDir)
	if err != nil {
		return // with the checkout gone, there is no plan to take them into
	}
	defer home.Close()
	var fresh []prd.Item
	for _, item := range plan.Items {
		if item.Summary == "" || !item.Done() {
			continue
		}
		apart := filepath.Join(r.untrackedStatusDir(), filepath.FromSlash(item.Summary))
		if _, err := home.Stat(item.Summary); err == nil {
			_ = os.Remove(apart) // the user's own must not be copied over
		} else if _, err := os.Stat(apart); err == nil {
			fresh = append(fresh, item)
		}
	}
	if len(fresh) == 0 {
		return
	}
	if err := r.writeUntrackedStatus(formats.StatusFiles(home, plan, fresh, time.Now())); err != nil {
		r.progress.Notice("the state and the roadmap cannot be written: %v", err)
	}
	r.progress.Notice("git does not track the plan, so its summaries, state and roadmap are kept apart; to take them in: cp -R %s %s",
		shellword.Quote(filepath.Join(r.untrackedStatusDir(), formats.ToolFolderOf(fresh[0].Source))), shellword.Quote(r.planDir))
}

// noteUnreadableStatusFiles tells the user of each status file that the run has left as it was.
func (r *run) noteUnreadableStatusFiles() {
	home, err := gitops.OpenWorktreeFS(r.planDir)
	if err != nil {
		return // then there is no file to speak of
	}
	defer home.Close()
	for _, fault := range formats.UnreadableStatusFiles(home) {
		r.progress.Notice("not kept current: %v", fault)
	}
}
