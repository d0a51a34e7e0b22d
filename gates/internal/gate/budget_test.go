package gate

import (
	"math"
	"testing"
)

func TestBudget(t *testing.T) {
	for usage, want := range map[Usage]Budget{
		{Window: 32_000, Tokens: 23_999}:           {TokenLimit: 24_000},
		{Window: 200_000, Tokens: 150_000}:         {true, "tokens", 150_000, 0},
		{Window: 400_000}:                          {TokenLimit: 280_000},
		{Window: 600_000, Tokens: 389_999}:         {TokenLimit: 390_000},
		{Window: 1_000_000, Tokens: 150_000}:       {TokenLimit: 550_000},
		{Window: 2_000_000, Tokens: math.MaxInt}:   {true, "tokens", 1_100_000, 0},
		{Window: 200_000, MaxTurns: 12, Turns: 9}:  {TokenLimit: 150_000, TurnLimit: 10},
		{Window: 200_000, MaxTurns: 50, Turns: 40}: {true, "turns", 150_000, 40},
		{Tokens: 1_000_000, Turns: 1_000}:          {},
	} {
		if got := usage.Budget(); got != want {
			t.Errorf("%+v: got %+v, want %+v", usage, got, want)
		}
	}
}
