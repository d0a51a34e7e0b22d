package ghapp

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/mirror"
)

const (
	ledgerRef = "refs/notes/gm"
	// basePrefix makes next steps name a base as a clone knows it.
	basePrefix = "refs/remotes/origin/"
)

func pullRef(number int) string { return fmt.Sprintf("refs/pull/%d/head", number) }

// fetch brings the mirror up to date with the ledger, the bases, and the heads that it lacks.
func (p *pass) fetch() error {
	err := p.fetchOnce()
	// Damage that a fetch does not meet makes a gate incomplete, and then someone asks for a re-run.
	_, failed := errors.AsType[*gitops.CommandError](err)
	isSuspect := failed || p.has(Rerun)
	if isSuspect && p.mirror != nil && p.mirror.Damaged() {
		p.log.Warn("the mirror is damaged: fetching it anew", "error", err)
		err = os.RemoveAll(p.mirror.Dir())
		if err == nil {
			err = p.fetchOnce()
		}
	}
	if err != nil {
		return err
	}
	// Where git and the API disagree, one of them has seen a later push.
	var moved []int
	for _, pull := range p.state.where(func(pull *pull) bool { return pull.Misses < maxMisses && !p.hasHead(pull) }) {
		moved = append(moved, pull.Number)
	}
	if len(moved) > 0 {
		if err := p.learnEach(moved); err != nil {
			return err
		}
		if err := p.fetchOnce(); err != nil {
			return err
		}
	}
	return p.fetchByID()
}

// fetchByID asks for the heads that their refs did not bring: a ref can lag behind its event.
func (p *pass) fetchByID() error {
	heads := map[string]string{}
	refresh := p.has(Refresh)
	for _, pull := range p.state.where(func(pull *pull) bool { return pull.Due || pull.Misses < maxMisses || refresh }) {
		heads[pullRef(pull.Number)] = string(pull.Head)
	}
	for _, group := range p.groups() {
		heads[basePrefix+group.Branch] = group.Head
	}
	for ref, head := range heads {
		if string(p.refs[ref]) == head || !isCommitID(head) {
			continue
		}
		err := p.fetchRefs(map[string]string{ref: head})
		if _, refused := errors.AsType[*gitops.CommandError](err); refused && p.ctx.Err() == nil {
			p.log.Warn("cannot fetch a head", "ref", ref, "error", err)
		} else if err != nil {
			return err
		} else if p.refs, err = p.mirror.Refs(); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) hasHead(pull *pull) bool { return p.refs[pullRef(pull.Number)] == pull.Head }

func (p *pass) fetchOnce() (err error) {
	if p.mirror, err = mirror.Open(p.ctx, p.app.mirrorOf(p.repo)); err != nil {
		return err
	}
	if p.refs, err = p.mirror.Refs(); err != nil {
		return err
	}
	wanted, unwanted := p.refsToFetch()
	// First, since a branch named "a" is in the way of one named "a/b".
	if err := p.mirror.Delete(unwanted...); err != nil {
		return err
	}
	err = p.fetchRefs(wanted)
	if errors.Is(err, mirror.ErrRefused) {
		p.github.DropToken()
		err = p.fetchRefs(wanted)
	}
	if err != nil {
		return err
	}
	p.refs, err = p.mirror.Refs()
	return err
}

func (p *pass) fetchRefs(refs map[string]string) error {
	token, err := p.github.Token(p.ctx)
	if err != nil {
		return err
	}
	return p.mirror.Fetch(mirror.Source{URL: p.github.CloneURL(), User: "x-access-token", Password: token}, refs)
}

// refsToFetch says what the mirror needs, and what it no longer does.
func (p *pass) refsToFetch() (wanted map[string]string, unwanted []string) {
	// As a pattern, the ledger may be absent without failing the fetch.
	wanted = map[string]string{ledgerRef + "*": ledgerRef + "*"}
	branches := p.bases()
	for _, group := range p.groups() {
		branches = append(branches, group.Branch, group.Base)
	}
	for _, branch := range branches {
		wanted[basePrefix+branch] = branchPrefix + branch
	}
	current := map[string]bool{}
	for _, pull := range p.state.Pulls {
		ref := pullRef(pull.Number)
		current[ref] = true
		if p.refs[ref] != pull.Head {
			wanted[ref] = ref
		}
	}
	for ref := range p.refs {
		// A base stays when its last pull request closes, or the next would download its history again.
		idleBase := strings.HasPrefix(ref, basePrefix) && !strings.HasPrefix(ref, basePrefix+queuePrefix) && !isInTheWay(ref, wanted)
		inUse := current[ref] || wanted[ref] != "" || strings.HasPrefix(ref, ledgerRef)
		if !inUse && !idleBase {
			unwanted = append(unwanted, ref)
		}
	}
	return wanted, unwanted
}

func isInTheWay(ref string, wanted map[string]string) bool {
	for name := range wanted {
		if strings.HasPrefix(name, ref+"/") || strings.HasPrefix(ref, name+"/") {
			return true
		}
	}
	return false
}
