package lane

import (
	"strings"

	"gitgm/gitops"
)

// SquashedInto lists the commits that "git merge --squash" has brought into a lane, by the messages that git wrote for them.
func SquashedInto(r *gitops.Repo, lane *gitops.Lane) ([]gitops.OID, error) {
	var tips, squashes []gitops.OID
	if tip, _ := Squashed(r, lane); tip != "" {
		tips = append(tips, tip)
	}
	for _, commit := range lane.Commits {
		if strings.HasPrefix(commit.Subject, "Squashed commit") {
			squashes = append(squashes, commit.ID)
		}
	}
	authorships, err := r.Authorships(squashes)
	for _, authorship := range authorships {
		if match := squashedTip().FindStringSubmatch(authorship.Message); match != nil {
			tips = append(tips, gitops.OID(match[1]))
		}
	}
	return tips, err
}
