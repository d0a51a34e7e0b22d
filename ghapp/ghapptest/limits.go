package ghapptest

import (
	"fmt"
	"time"
)

// writeLimits are GitHub's: a second between writes, and its two secondary limits on creating content.
var writeLimits = []struct {
	writes int
	within time.Duration
}{{1, time.Second}, {80, time.Minute}, {500, time.Hour}}

// payer is whose allowance a token uses: its installation's, or for a workflow its repository's.
type payer struct{ installation, repository int64 }

func (to grant) payer() payer {
	if to.app == actionsAppID {
		return payer{repository: to.repo.ID}
	}
	return payer{installation: to.repo.Installation}
}

// charge counts a write, or returns the limit that it would break.
func (g *GitHub) charge(to grant) error {
	now := g.Clock.Now()
	earlier := g.writes[to.payer()]
	for _, limit := range writeLimits {
		if len(earlier) >= limit.writes && now.Sub(earlier[len(earlier)-limit.writes]) < limit.within {
			return fmt.Errorf("more than %d writes in %v", limit.writes, limit.within)
		}
	}
	g.writes[to.payer()] = append(earlier, now)
	return nil
}
