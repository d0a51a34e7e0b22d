package ghapptest

import (
	"context"
	"errors"
	"testing"
	"time"

	"gitgm/ghapp/internal/pace"
)

func newLimited() (*GitHub, grant) {
	g := &GitHub{writes: map[payer][]time.Time{}}
	g.Clock.Stop()
	return g, grant{repo: &Repo{Installation: 7}, app: AppID}
}

func TestTheLimitsRefuse(t *testing.T) {
	for gap, allowed := range map[time.Duration]int{time.Second - 1: 1, time.Second: 500} {
		g, token := newLimited()
		writes := 0
		for ; writes < 600 && g.charge(token) == nil; writes++ {
			g.Clock.Pass(gap)
		}
		if writes != allowed {
			t.Errorf("%d writes were taken, %v apart", writes, gap)
		}
	}
}

// Two repositories of one installation write for over an hour, with nothing kept in reserve.
func TestThePacerKeepsToTheLimitsAndUsesThemUp(t *testing.T) {
	g, token := newLimited()
	start := g.Clock.Now()
	pacer := pace.Pacer{Store: pace.InMemory(), Clock: &g.Clock}
	for writes := 0; writes < 520; {
		pacer.Repository = int64(1 + writes%2)
		err := pacer.Write(t.Context(), pace.Stale, func(context.Context) pace.Result {
			if err := g.charge(token); err != nil {
				t.Fatal(err)
			}
			writes++
			return pace.Taken
		})
		if hold, held := errors.AsType[*pace.Hold](err); held {
			g.Clock.Pass(hold.Wait)
		} else if err != nil {
			t.Fatal(err)
		}
	}
	if took := g.Clock.Now().Sub(start); took > 61*time.Minute {
		t.Errorf("520 writes took %v", took)
	}
}
