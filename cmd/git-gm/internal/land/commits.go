package land

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/landed"
)

// commit makes the base's new commits, one a lane, with the very trees that were tested. It returns the last.
func (r *round) commit(lanes []*candidate) (gitops.OID, error) {
	tip, err := r.commitFloor()
	if err != nil {
		return "", err
	}
	for i, lane := range lanes {
		result, err := r.of(lanes[:i+1])
		if err != nil {
			return "", err
		}
		tip, err = r.commitLane(tip, lane, result.tree)
		if err != nil {
			return "", err
		}
	}
	return tip, nil
}

// commitFloor joins the landings that were not pushed to the remote's branch, if the two have parted.
func (r *round) commitFloor() (gitops.OID, error) {
	t := r.target
	if r.floor == t.ID || r.floor == t.held {
		return r.floor, nil
	}
	message := fmt.Sprintf("Merge %s into %s\n", t.Name, t.Branch)
	if t.private == 0 || t.held != t.local {
		message += "\n" + landed.Record{Head: t.held, Lane: t.Branch}.Trailer() + "\n"
	}
	// The local branch comes first, so that its own commits stay in sight until they are pushed.
	return r.repo.NewCommit(r.base.tree, message, t.held, t.ID)
}

func (r *round) commitLane(tip gitops.OID, lane *candidate, tree gitops.OID) (gitops.OID, error) {
	record := landed.Record{Head: lane.Head, Lane: lane.Name}
	if r.isBase(lane.Lane) {
		isAhead, err := r.repo.IsAncestor(tip, lane.Head)
		if err != nil || isAhead {
			return lane.Head, err
		}
	} else if r.opts.Squash {
		return r.squash(tip, lane, tree, record)
	}
	message := fmt.Sprintf("Merge branch '%s'\n\n%s%s\n", lane.Name, subjectsOf(lane), record.Trailer())
	return r.repo.NewCommit(tree, message, tip, lane.Head)
}

// subjectsOf is a paragraph that lists a lane's commits, or nothing.
func subjectsOf(lane *candidate) string {
	const most = 50
	commits := lane.work
	var text strings.Builder
	for _, commit := range commits[:min(len(commits), most)] {
		fmt.Fprintf(&text, "* %s\n", commit.Subject)
	}
	if len(commits) > most {
		fmt.Fprintf(&text, "* and %d more\n", len(commits)-most)
	}
	if len(commits) > 0 {
		text.WriteString("\n")
	}
	return text.String()
}

// squash makes one commit of a lane. It keeps the first author, and credits the others.
func (r *round) squash(tip gitops.OID, lane *candidate, tree gitops.OID, record landed.Record) (gitops.OID, error) {
	var ids []gitops.OID
	for _, commit := range lane.work {
		ids = append(ids, commit.ID)
	}
	authorships, err := r.repo.Authorships(ids)
	if err != nil {
		return "", err
	}
	var author string
	var bodies, trailers []string
	for _, id := range ids {
		body, credits := splitCredits(authorships[id].Message)
		bodies = append(bodies, body)
		switch other := authorships[id].Author; {
		case author == "":
			author = other
		case other != author:
			credits = append(credits, "Co-authored-by: "+other)
		}
		for _, credit := range credits {
			if !slices.Contains(trailers, credit) {
				trailers = append(trailers, credit)
			}
		}
	}
	if len(bodies) != 1 {
		bodies = slices.Insert(bodies, 0, r.titleOf(lane))
		for i := 1; i < len(bodies); i++ {
			bodies[i] = "* " + bodies[i]
		}
	}
	paragraphs := append(bodies, strings.Join(append(trailers, record.Trailer()), "\n"))
	return r.repo.NewCommitBy(author, tree, strings.Join(paragraphs, "\n\n")+"\n", tip)
}

// titleOf is the subject of a lane's one item, else that of its first commit.
func (r *round) titleOf(lane *candidate) string {
	if plan, err := r.project.Plan(); err == nil && len(lane.items) == 1 {
		if item, found := plan.Item(lane.items[0]); found && item.Subject != "" {
			return strings.Join(strings.Fields(item.Subject), " ")
		}
	}
	if len(lane.work) > 0 {
		return lane.work[0].Subject
	}
	return "Land " + lane.Name
}

// splitCredits takes out of a message the trailers that name people, and drops git gm's own, which are about one commit.
func splitCredits(message string) (body string, credits []string) {
	var kept []string
	for line := range strings.SplitSeq(message, "\n") {
		key, _, isTrailer := strings.Cut(strings.ToLower(line), ": ")
		isTrailer = isTrailer && len(kept) > 0 && !strings.Contains(key, " ")
		switch {
		case isTrailer && strings.HasSuffix(key, "-by"):
			credits = append(credits, line)
		case isTrailer && strings.HasPrefix(key, "gm-"):
		default:
			kept = append(kept, line)
		}
	}
	return strings.TrimSpace(strings.Join(kept, "\n")), credits
}
