package remotes

import (
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// listRefs asks a peer for its refs, by full name. The flags and patterns go to ls-remote. Target is set only with --symref.
func listRefs(r *gitops.Repo, peer Peer, flags []string, patterns ...string) (map[string]gitops.Ref, error) {
	args := slices.Concat([]string{"ls-remote"}, flags, []string{"--", peer.Remote}, patterns)
	out, err := Contact(r, peer, git.Args(args...))
	if err != nil {
		return nil, err
	}
	refs := map[string]gitops.Ref{}
	for _, line := range git.Records(out, "\n") {
		value, name, _ := strings.Cut(line, "\t")
		ref := refs[name]
		ref.Name = name
		if target, isSymbolic := strings.CutPrefix(value, "ref: "); isSymbolic {
			ref.Target = target
		} else {
			ref.ID = gitops.OID(value)
		}
		refs[name] = ref
	}
	return refs, nil
}

// ReadRef asks a peer what a ref points at. It returns "" if the peer has no such ref.
func ReadRef(r *gitops.Repo, peer Peer, name string) (gitops.OID, error) {
	refs, err := listRefs(r, peer, nil, name)
	return refs[name].ID, err
}
