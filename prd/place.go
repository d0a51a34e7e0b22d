package prd

import (
	"slices"
	"strings"
)

// Place tells a line whose id is made from its words from other lines with those words.
// It is the zero value for an item with an id or an outline number.
// The four texts are its signs; one is empty if a like line shares it.
type Place struct {
	// Likes counts the lines with these words, this one included.
	Likes int `json:"likes"`
	// Heading is the one above the line, and Notes what the item says besides its subject.
	Heading string `json:"heading,omitempty"`
	Notes   string `json:"notes,omitempty"`
	// Before and After are the nearest other subjects under that heading.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// Signs points to the signs, the most telling first.
func (p *Place) Signs() []*string { return []*string{&p.Heading, &p.Notes, &p.Before, &p.After} }

func (p *Plan) findPlaces() {
	if !slices.ContainsFunc(p.Items, func(item Item) bool { return item.Unnamed }) {
		return
	}
	places := make([]Place, len(p.Items))
	subjects := make([]string, len(p.Items))
	likes := map[string][]int{}
	for i, item := range p.Items {
		subjects[i] = strings.ToLower(item.Subject)
		likes[subjects[i]] = append(likes[subjects[i]], i)
		// The first character keeps "no heading" and "no notes" from being empty.
		places[i] = Place{Heading: "#" + item.Heading, Notes: ":" + item.Text}
	}
	neighbour := func(i, next int, itsOwn string) string {
		switch {
		case p.Items[i].Heading != p.Items[next].Heading:
			return ""
		case subjects[i] == subjects[next]:
			return itsOwn
		}
		return subjects[next]
	}
	for i := 1; i < len(places); i++ {
		places[i].Before = neighbour(i, i-1, places[i-1].Before)
	}
	for i := len(places) - 2; i >= 0; i-- {
		places[i].After = neighbour(i, i+1, places[i+1].After)
	}
	for _, lines := range likes {
		dropSharedSigns(places, lines)
	}
	for i := range p.Items {
		p.Items[i].Place = Place{}
		if p.Items[i].Unnamed {
			p.Items[i].Place = places[i]
		}
	}
}

func dropSharedSigns(places []Place, lines []int) {
	type sign struct {
		kind int
		text string
	}
	counts := map[sign]int{}
	for _, line := range lines {
		for kind, text := range places[line].Signs() {
			counts[sign{kind, *text}]++
		}
	}
	for _, line := range lines {
		places[line].Likes = len(lines)
		for kind, text := range places[line].Signs() {
			if counts[sign{kind, *text}] > 1 {
				*text = ""
			}
		}
	}
}

// Renamed returns a copy of the plan in which items have other ids, given by their present ones.
func (p *Plan) Renamed(ids map[string]string) *Plan {
	if len(ids) == 0 {
		return p
	}
	rename := func(id string) string {
		if other, renamed := ids[id]; renamed {
			return other
		}
		return id
	}
	next := &Plan{Items: slices.Clone(p.Items), Sources: p.Sources, Problems: p.readingProblems()}
	for i := range next.Problems {
		next.Problems[i].Item = rename(next.Problems[i].Item)
	}
	for i := range next.Items {
		item := &next.Items[i]
		item.ID = rename(item.ID)
		if p.WaitsAsPrevious(i) {
			item.BlockedBy = next.Items[i-1].BlockedBy
			continue
		}
		item.BlockedBy = slices.Clip(slices.Clone(item.BlockedBy))
		for j, id := range item.BlockedBy {
			item.BlockedBy[j] = rename(id)
		}
	}
	return next.revalidated()
}
