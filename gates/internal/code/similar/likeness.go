package similar

import "math"

// muchAlike is the likeness that two unrelated functions seldom pass.
const muchAlike = 0.6

// likeness is the share of their tokens that the two have in one order.
func (p *pair) likeness() float64 {
	return 2 * float64(p.common) / float64(max(1, p.query.tokens+p.candidate.tokens))
}

func (p *pair) longAndAlike() float64 {
	return max(0, p.likeness()-muchAlike) / (1 - muchAlike) * saturate(float64(p.common), 80)
}

// sameCode is 1 for the same tokens with the same words, and falls with the words that differ.
func (p *pair) sameCode() float64 {
	return is(p.likeness() == 1) * (1 - p.query.missing(codeWord, anywhere)) * (1 - p.candidate.missing(codeWord, anywhere))
}

// swapped is high where each has terms here that the other lacks there, as siblings do. An edit adds them on one side only.
func (p *pair) swapped(here, there place) float64 {
	return math.Sqrt(p.query.missing(here, there) * p.candidate.missing(here, there))
}

// crowd counts the candidates which show that a query follows a pattern of its project.
type crowd struct {
	siblings        float64 // of its shape, under other names and with other things in it
	unlikeNamesakes float64 // of its name, with other things in them
}

// inCrowd is what one candidate adds to the crowd.
func (p *pair) inCrowd() crowd {
	const unlike = 0.4
	swapped := p.swapped(inMember|inText|deed, anywhere)
	if p.sameName() {
		return crowd{unlikeNamesakes: is(swapped > unlike)}
	}
	return crowd{siblings: is(swapped > 0 && p.likeness() >= muchAlike)}
}

// countCrowds tells each pair of the crowd that the others make.
func countCrowds(all []*compared) {
	var total crowd
	for _, c := range all {
		c.pair.crowd = c.pair.inCrowd()
		total.siblings += c.pair.crowd.siblings
		total.unlikeNamesakes += c.pair.crowd.unlikeNamesakes
	}
	for _, c := range all {
		own := c.pair.crowd
		c.pair.crowd = crowd{total.siblings - own.siblings, total.unlikeNamesakes - own.unlikeNamesakes}
	}
}
