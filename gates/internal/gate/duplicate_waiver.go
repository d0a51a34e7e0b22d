package gate

import "gitgm/gates/ledger"

// WaiverAmong finds the first waiver that covers the finding, or -1.
func (f Finding) WaiverAmong(waivers []ledger.Waiver) int {
	at := ledger.Covering(waivers, f.Rule, f.Path, f.Duplicate.Sources...)
	if at >= 0 {
		return at
	}
	return f.waiverOfNewTwins(waivers)
}

// waiverOfNewTwins finds a waiver of the same duplicate from its other side. Of two functions that one lane adds,
// a commit's check names the later one and the lane's check the second by path, so a waiver must hold for both.
func (f Finding) waiverOfNewTwins(waivers []ledger.Waiver) int {
	sources := append([]string{f.Path}, f.Duplicate.NewTwins...)
	at := -1
	for _, twin := range f.Duplicate.NewTwins {
		at = ledger.Covering(waivers, f.Rule, twin, sources...)
		if at < 0 {
			return -1
		}
	}
	return at
}
