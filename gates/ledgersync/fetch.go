package ledgersync

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// autoFetchKey, in git's config, is false in a clone that fetches the ledger only when it is told to.
const autoFetchKey = "gm.fetch"

// Need is how current the ledger must be.
type Need int

// The needs.
const (
	// ToShow is met by a recent fetch, while the base has not moved.
	ToShow Need = iota
	// ToDecide is that of a command that claims, finishes or removes an item.
	ToDecide
)

type fetchedKey struct{}

// Fetch learns what other clones have claimed and finished, and returns what the user should hear.
// It publishes nothing, asks nothing and never fails. Call it before the plan is read, and never from a hook.
func Fetch(p *gates.Project, need Need) []string {
	notices, _ := gate.Shared(p.Inputs(), fetchedKey{}, func() ([]string, error) { return fetchIfDue(p, need), nil }) // there is no error
	return slices.Clone(notices)
}

func fetchIfDue(p *gates.Project, need Need) (notices []string) {
	if !mayFetch(p) {
		return nil
	}
	before, err := p.Ledger().Claims()
	if err != nil {
		return nil // the ledger gate reports it
	}
	received := 0
	for _, fetch := range fetchesOf(p) {
		fetch.Peer.Unasked = true
		fetch.Deciding = need == ToDecide
		count, err := p.Ledger().ReceiveIfDue(fetch)
		received += count
		if err != nil {
			notices = append(notices, fmt.Sprintf("what other clones have claimed or finished may be missing: the ledger was not fetched from %s (%s); to try again: %s",
				secret.Redact(fetch.Peer.Remote), gist(err), step.GM("sync", "--fetch")))
		}
	}
	if received == 0 {
		return notices
	}
	p.Plans().Forget()
	lost, _ := lostSince(p, before) // the ledger gate reports a failure
	for _, claim := range lost {
		notices = append(notices, claim.String())
	}
	return notices
}

// FetchBase brings in what other clones have changed in the plan, and returns what the user should hear.
// Call it before the lanes are read.
func FetchBase(p *gates.Project) []string {
	base, _ := p.Plans().Base() // whatever needs the lanes reports a failure
	remote, isRemote := strings.CutSuffix(base.Name, "/"+base.Branch)
	if !isRemote || p.Inputs().Policy.InRun || !mayFetch(p) {
		return nil
	}
	if shared, err := p.Plans().At(base.ID); err == nil && len(shared.Sources) == 0 {
		return nil
	}
	// A remote that has just failed is not waited for again.
	if autoRemote(p) == "" && len(Fetch(p, ToDecide)) > 0 {
		return nil
	}
	if err := remotes.FetchBranch(p.Repo(), remotes.Peer{Remote: remote, Unasked: true}, base.Branch); err != nil {
		return []string{fmt.Sprintf("the plan is taken as this clone last saw it: %s was not fetched (%s)", base.Name, gist(err))}
	}
	p.Repo().Refresh()
	p.Plans().Forget()
	return nil
}

// mayFetch reports whether a fetch is allowed, and could change what is known of the plan.
func mayFetch(p *gates.Project) bool {
	config := p.Repo().Config()
	isOff := config.Get(autoFetchKey) != "" && !config.Bool(autoFetchKey)
	if isOff || len(config.Remotes()) == 0 || p.Inputs().Plans.IsOnlyShown() {
		return false
	}
	written, err := p.Plans().Written()
	return err == nil && claims.HasOpenItems(written)
}

// fetchesOf lists the user's own remote, and those that the work lands in: the base's, and a fork's upstream.
func fetchesOf(p *gates.Project) []ledger.Fetch {
	config := p.Repo().Config()
	base, _ := p.Plans().Base() // with no base, time alone makes a fetch due
	own, err := Remote(p, "")
	var fetches []ledger.Fetch
	if err == nil {
		fetches = append(fetches, ledger.Fetch{Peer: remotes.Peer{Remote: own}, Base: basesOf(p, base)})
	}
	for _, remote := range config.Remotes() {
		if remote != own && (remote == gitops.UpstreamRemote || strings.HasPrefix(base.Name, remote+"/")) {
			fetches = append(fetches, ledger.Fetch{Peer: remotes.Peer{Remote: remote}, Base: basesOf(p, base), ItemsOnly: true})
		}
	}
	return fetches
}

// basesOf says where the remotes' copies of the base stand. A pull from any of them changes it.
func basesOf(p *gates.Project, base gitops.Base) string {
	refs, _ := p.Repo().Refs() // finding the lanes reports a failure
	var tips []string
	for _, ref := range refs {
		branch, isRemote := strings.CutPrefix(ref.Name, "refs/remotes/")
		if isRemote && (branch == base.Name || strings.HasSuffix(branch, "/"+base.Branch)) {
			tips = append(tips, string(ref.ID))
		}
	}
	return strings.Join(tips, " ")
}

// FetchNow is Fetch for a user who asked for it: it waits, and git may ask for a password.
func FetchNow(p *gates.Project, remote string) (*Result, error) {
	fetches := fetchesOf(p)
	if remote != "" || len(fetches) == 0 {
		named, err := Remote(p, remote)
		if err != nil {
			return nil, err
		}
		fetches = slices.DeleteFunc(fetches, func(fetch ledger.Fetch) bool { return fetch.Peer.Remote != named })
		if len(fetches) == 0 {
			fetches = []ledger.Fetch{{Peer: remotes.Peer{Remote: named}, ItemsOnly: true}}
		}
	}
	before, err := p.Ledger().Claims()
	if err != nil {
		return nil, err
	}
	var moved ledger.Exchange
	var names []string
	for _, fetch := range fetches {
		count, err := p.Ledger().Receive(fetch)
		if err != nil {
			return nil, fmt.Errorf("the ledger was not fetched from %s: %s", secret.Redact(fetch.Peer.Remote), gist(err))
		}
		moved.Received += count
		names = append(names, fetch.Peer.Remote)
	}
	synced := newResult(p, strings.Join(names, ", "), moved)
	synced.Lost, err = lostSince(p, before)
	return synced, err
}
