package brief

import (
	"strings"
	"testing"

	"gitgm/cmd/git-gm/internal/runner/reply"
)

func TestEachReportOfABriefIsUnderstood(t *testing.T) {
	for _, role := range Roles() {
		for _, report := range protocolOf(role).reports {
			heading := strings.Split(report, "`")[1]
			said := reply.Reader{Known: role.Headings()}
			_, _ = said.Write([]byte(heading))
			if said.Reply().Kind == reply.Silent {
				t.Errorf("the %s is told to report %q, which is not understood", role, heading)
			}
		}
	}
}
