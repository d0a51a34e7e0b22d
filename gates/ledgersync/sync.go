// Package ledgersync decides when and with which remote the ledger is fetched and synced, and tells which claims were lost by that.
package ledgersync

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/saving"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops/laneid"
	"gitgm/gitops/remotes"
)

// autoSyncKey, in git's config, names the remote that start and finish sync with by themselves.
const autoSyncKey = "gm.sync"

// Options say how to exchange the ledger.
type Options struct {
	// Remote is a name or a URL. When empty it is the one that syncs by itself, else the one that is known to be the user's own.
	Remote string
	// DryRun changes nothing, here or there.
	DryRun bool
}

// Result is the outcome of a sync.
type Result struct {
	Remote string `json:"remote"`
	DryRun bool   `json:"dry_run"`
	Auto   bool   `json:"auto"`
	// Events are those that were published, or would be.
	Events   []ledger.Line `json:"events"`
	Received int           `json:"received"`
	// Lost holds this clone's claims that another clone has ended.
	Lost []LostClaim `json:"lost"`
	// Warning says why a dry run could not ask the remote.
	Warning string `json:"warning,omitempty"`
}

// LostClaim is an item that a lane of this clone no longer has.
type LostClaim struct {
	Item string `json:"item"`
	Lane string `json:"lane"`
	// To is the lane that holds the item or has finished it, if any.
	To string `json:"to"`

	shared bool // all clones push to Lane's branch
}

func (l LostClaim) String() string {
	if l.To == "" {
		return fmt.Sprintf("%s no longer holds %s: another clone released it", l.Lane, l.Item)
	}
	if l.To == l.Lane && !l.shared {
		return fmt.Sprintf("%s has lost %s to another clone's branch of that name, so do not push this one", l.Lane, l.Item)
	}
	return fmt.Sprintf("%s has lost %s to %s, in another clone", l.Lane, l.Item, l.To)
}

// Remote resolves the remote of a sync, as Options.Remote says.
func Remote(p *gates.Project, asked string) (string, error) {
	config := p.Repo().Config()
	remote := cmp.Or(asked, config.Get(autoSyncKey), config.NotesRemote())
	switch {
	case config.IsRemote(remote):
		return remote, nil
	case len(config.Remotes()) == 0:
		return "", errors.New("this repository has no remote, so the ledger stays here; to add one: git remote add origin URL")
	case remote == "":
		return "", fmt.Errorf("no remote is known to be your own, so the ledger stays here; name one of %s: %s\n"+
			"to choose for good, for git push too: git config remote.pushDefault REMOTE", strings.Join(config.Remotes(), ", "), step.GM("sync", "REMOTE"))
	}
	return "", fmt.Errorf("no remote is named %q: choose from %s", remote, strings.Join(config.Remotes(), ", "))
}

// SetAuto makes Auto use a remote from now on, in this clone. The empty name turns it off.
func SetAuto(p *gates.Project, remote string) error {
	defer p.Repo().Refresh()
	return p.Repo().SetConfig(autoSyncKey, remote)
}

func autoRemote(p *gates.Project) string { return p.Repo().Config().Get(autoSyncKey) }

// Sync exchanges the ledger with a remote. Nothing else publishes it.
func Sync(p *gates.Project, opts Options) (*Result, error) {
	remote, err := Remote(p, opts.Remote)
	if err != nil {
		return nil, err
	}
	if !opts.DryRun {
		return exchange(p, remotes.Peer{Remote: remote})
	}
	_ = p.Memory().Flush() // memories that cannot be written go on waiting
	moved, err := p.Ledger().Preview(remotes.Peer{Remote: remote})
	if _, unreadable := errors.AsType[*ledger.UnreadableError](err); unreadable {
		return nil, err
	}
	synced := newResult(p, remote, moved)
	synced.DryRun = true
	if err != nil {
		synced.Warning = fmt.Sprintf("%s did not answer, so this goes by the last sync: %s", synced.Remote, gist(err))
	}
	return synced, nil
}

// Auto syncs if "sync --auto" was run in this clone, and otherwise only fetches. It returns what the
// user should hear: lost claims, or that the ledger is unsynced. It never fails.
func Auto(p *gates.Project) (synced bool, notices []string) {
	if autoRemote(p) == "" {
		return false, Fetch(p, ToDecide)
	}
	outcome, err := exchange(p, remotes.Peer{Remote: autoRemote(p), Unattended: true})
	if err != nil {
		p.Repo().Store.Logger("ledger").Warn("the automatic sync failed", "cause", secret.Redact(err.Error()))
		return false, []string{strings.ReplaceAll(err.Error(), "\n", "; ")}
	}
	for _, lost := range outcome.Lost {
		notices = append(notices, lost.String())
	}
	// A fork's upstream has a ledger of its own.
	if len(fetchesOf(p)) > 1 {
		notices = append(notices, Fetch(p, ToShow)...)
	}
	return true, notices
}

func newResult(p *gates.Project, remote string, moved ledger.Exchange) *Result {
	return &Result{Remote: secret.Redact(remote), Auto: autoRemote(p) != "", Events: moved.Sent, Received: moved.Received}
}

func exchange(p *gates.Project, peer remotes.Peer) (*Result, error) {
	_ = p.Memory().Flush() // memories that cannot be written go on waiting
	if err := announceLanes(p); err != nil {
		return nil, err
	}
	before, err := p.Ledger().Claims()
	if err != nil {
		return nil, err
	}
	moved, err := p.Ledger().Sync(peer)
	synced := newResult(p, peer.Remote, moved)
	if _, unreadable := errors.AsType[*ledger.UnreadableError](err); unreadable {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("the ledger is unsynced with %s: %s\neverything is kept here; to try again: %s", synced.Remote, gist(err), syncCommand(p, peer.Remote))
	}
	base, _ := p.Plans().Base() // with no base, time alone makes a fetch due
	p.Ledger().NoteFetched(peer.Remote, basesOf(p, base))
	p.Plans().Forget()
	synced.Lost, err = lostSince(p, before)
	// A fetch may have found a loss already, which this sync publishes.
	for _, release := range ledger.Among[ledger.Release](moved.Sent) {
		lost := LostClaim{release.Body.Item, release.Body.Holder, release.Body.To, saving.IsShared(p.Inputs(), release.Body.Holder)}
		isTold := slices.ContainsFunc(synced.Lost, func(told LostClaim) bool { return told.Item == lost.Item })
		wentToAnother := release.Body.Cause == ledger.Lost && lost.To != ""
		if wentToAnother && laneid.IsOwn(p.Repo(), release.LaneID) && !isTold {
			synced.Lost = append(synced.Lost, lost)
		}
	}
	return synced, err
}

// syncCommand is the command that syncs with a remote. A URL is not repeated, since it may hold a password.
func syncCommand(p *gates.Project, remote string) step.Step {
	usual, _ := Remote(p, "") // with none, the remote is named
	switch {
	case remote == usual:
		return step.GM("sync")
	case strings.ContainsAny(remote, `:\`):
		return step.GM("sync", "URL")
	}
	return step.GM("sync", remote)
}

// gist is the line of git's complaint that names the cause.
func gist(err error) string {
	lines := strings.Split(secret.Redact(err.Error()), "\n")
	line := lines[max(0, slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "rejected]") }))]
	return strings.Join(strings.Fields(line), " ")
}

// announceLanes records what other clones cannot see: which branch a lane has become, and which lanes are no more.
func announceLanes(p *gates.Project) error {
	if err := p.Ledger().Err(); err != nil {
		return err
	}
	lanes, err := p.Lanes()
	if err != nil {
		return err
	}
	for _, lane := range lanes.List {
		if err := p.Ledger().Announce(lane); err != nil {
			return err
		}
	}
	claims, err := p.Claims().All()
	var releases []ledger.Body
	for _, claim := range claims {
		if claim.Holder == nil && laneid.IsDeleted(p.Repo(), claim.LaneID) {
			releases = append(releases, claim.Release(ledger.Gone, ""))
		}
	}
	if len(releases) > 0 {
		_, err = p.Ledger().Append(nil, releases...)
	}
	return err
}

func lostSince(p *gates.Project, before []ledger.ItemEvent) ([]LostClaim, error) {
	after, err := p.Ledger().Claims()
	if err != nil {
		return nil, err
	}
	var lost []LostClaim
	for _, claim := range before {
		if !laneid.IsOwn(p.Repo(), claim.LaneID) || slices.ContainsFunc(after, func(h ledger.ItemEvent) bool { return h.ID == claim.ID }) {
			continue
		}
		finishes, err := p.Ledger().Finishes(claim.Item)
		if err != nil {
			return nil, err
		}
		var winner ledger.ItemEvent
		for _, event := range slices.Concat(ledger.ItemEvents(finishes[claim.Item]), after) {
			if claim.IsOf(event.Task) {
				winner = event
			}
		}
		if !laneid.IsOwn(p.Repo(), winner.LaneID) {
			lost = append(lost, LostClaim{claim.Item, claim.Lane, winner.Lane, saving.IsShared(p.Inputs(), claim.Lane)})
		}
	}
	return lost, nil
}

// Unsynced counts the events that the remote lacks, in a clone that syncs.
func Unsynced(p *gates.Project) int {
	remote, err := Remote(p, "")
	if err != nil {
		return 0
	}
	count, synced, _ := p.Ledger().Unsynced(remote) // the ledger gate reports the failure
	if !synced && autoRemote(p) == "" {
		return 0
	}
	return count
}

// IsAuto reports whether Auto has a remote to sync with.
func IsAuto(p *gates.Project) bool { return autoRemote(p) != "" }
