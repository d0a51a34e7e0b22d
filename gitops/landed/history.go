package landed

import "gitgm/gitops"

// Histories compares heads with a base, in a fixed number of git processes however many there are.
func Histories(r *gitops.Repo, base gitops.OID, heads []gitops.OID) (map[gitops.OID]*gitops.History, error) {
	known := map[gitops.OID]*gitops.History{}
	var unknown []gitops.OID
	for _, head := range heads {
		if known[head] != nil {
			continue
		}
		known[head] = &gitops.History{}
		if head == base || head == "" {
			known[head].Fork = head
		} else if r.Shallow || !r.Store.Cache("history", string(base), string(head)).Load(known[head]) {
			unknown = append(unknown, head)
		}
	}
	if len(unknown) == 0 {
		return known, nil
	}
	if err := traceHistories(r, base, unknown, known); err != nil {
		return nil, err
	}
	// A shallow clone may be deepened, and a partial one may yet fetch what kept us from judging.
	err := markLanded(r, base, base, unknown, known)
	if err == nil {
		err = markPartlyLanded(r, base, unknown, known)
	}
	if err == nil && !r.Shallow {
		for _, head := range unknown {
			r.Store.Cache("history", string(base), string(head)).Store(known[head])
		}
	}
	return known, nil
}

// traceHistories fills in what the graph tells of each head: its commits, its fork and its changes.
func traceHistories(r *gitops.Repo, base gitops.OID, heads []gitops.OID, into map[gitops.OID]*gitops.History) error {
	commits, err := r.Commits(heads, []gitops.OID{base})
	if err != nil {
		return err
	}
	g := gitops.NewGraph(commits)
	var spans []gitops.Span
	for _, head := range heads {
		h := into[head]
		var boundary []gitops.OID
		h.Commits, boundary = g.ReachWithBoundary(head)
		if len(boundary) == 1 {
			h.Fork = boundary[0]
		} else if len(boundary) > 1 {
			h.Fork, err = r.MergeBase(base, head)
			if err != nil {
				return err
			}
		}
		if h.Fork != "" && h.Fork != head {
			spans = append(spans, gitops.Span{From: h.Fork, To: head})
		}
	}
	diffs, err := r.DiffEach(spans)
	for i, diff := range diffs {
		into[spans[i].To].Changes = diff
	}
	return err
}
