package scan

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/words"
)

const (
	maxSuggestions = 3
	sampleSize     = 200
)

// suggest proposes queries that have not been tried: each changes one word for one that the
// repository uses, and a query of two words gains a third. Slips of the finger are mended first.
func suggest(x *index.Index, q Query, near []answer, tried attempts) []string {
	near = near[:min(len(near), 2*maxNear)]
	var pool []*index.Function
	for _, a := range near {
		pool = append(pool, a.Function)
	}
	vocabulary := commonest(pool)
	s := suggester{q: q, seen: map[string]bool{}, tried: tried}
	for i, want := range q {
		if !slices.ContainsFunc(want.Terms, func(term string) bool { return x.Frequency(term) > 0 }) {
			s.unknown = append(s.unknown, i)
		}
	}
	if mended := respelledQuery(x, q); mended.key() != q.key() {
		s.add(strings.Join(mended.words(), " "))
	}
	// One query keeps the meaning in the repository's word for it; the next follow what came near.
	for _, i := range rarestFirst(x, q) {
		known := slices.DeleteFunc(words.Synonyms(q[i].Word), func(word string) bool { return x.Frequency(words.Canonical(word)) == 0 })
		if s.offer(i, known, vocabulary) {
			break
		}
	}
	for _, a := range near {
		lacking := slices.Index(a.Has, false)
		if len(s.unknown) == 1 {
			lacking = s.unknown[0]
		}
		s.offer(max(lacking, 0), wordsOf(a.Function.Name), slices.Concat(commonest([]*index.Function{a.Function}), vocabulary))
	}
	if len(s.queries) < maxSuggestions {
		pool = nil
		for _, f := range x.Sample(sampleSize) {
			pool = append(pool, &f)
		}
		vocabulary = append(vocabulary, commonest(pool)...)
		for n, i := range rarestFirst(x, q) {
			s.offer(i, slices.Concat(words.Synonyms(q[i].Word), vocabulary[min(n, len(vocabulary)):]), vocabulary)
		}
	}
	return s.queries[:min(len(s.queries), maxSuggestions)]
}

type suggester struct {
	q       Query
	tried   attempts
	seen    map[string]bool // queries offered, and the new words in them
	queries []string
	unknown []int // the places of the words that no function has
}

func (s *suggester) changed(i int, word string) Query {
	return words.Query(strings.Join(slices.Replace(s.q.words(), i, i+1, word), " "))
}

// offer adds the first new query that has one of the replacements for word i, and one of the extras.
func (s *suggester) offer(i int, replacements, extras []string) bool {
	if len(s.unknown) > 0 && !slices.Contains(s.unknown, i) {
		return false // it would keep a word that must miss again
	}
	if len(s.q) > 2 {
		extras = []string{""}
	}
	for _, replacement := range replacements {
		for _, extra := range extras {
			typed := strings.TrimSpace(strings.Join(s.changed(i, replacement).words(), " ") + " " + extra)
			next := Query(words.Query(typed))
			replacesWord := len(next) == max(len(s.q), 3) && !slices.Contains(next.terms(), s.q[i].Terms[0])
			if !replacesWord || s.seen[replacement] {
				continue
			}
			if s.add(typed) {
				s.seen[replacement] = true
				return true
			}
		}
	}
	return false
}

// add takes a query that is neither tried nor offered yet.
func (s *suggester) add(typed string) bool {
	key := Query(words.Query(typed)).key()
	if _, tried := s.tried[key]; tried || s.seen[key] || !strings.Contains(key, " ") {
		return false
	}
	s.seen[key] = true
	s.queries = append(s.queries, typed)
	return true
}

// rarestFirst orders the places of the query's words by how little the repository uses them.
func rarestFirst(x *index.Index, q Query) []int {
	places := make([]int, len(q))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return x.Frequency(q[a].Terms[0]) - x.Frequency(q[b].Terms[0]) })
	return places
}

// respelled returns the repository's commonest word that is one slip of the finger away, if any.
func respelled(x *index.Index, word string) string {
	const shortest, longest = 5, 20
	if len(word) < shortest || len(word) > longest {
		return ""
	}
	best := ""
	most := 0
	try := func(other string) {
		if n := x.Frequency(words.Canonical(other)); n > most {
			best = other
			most = n
		}
	}
	for i := 1; i < len(word); i++ {
		try(word[:i-1] + word[i:i+1] + word[i-1:i] + word[i+1:])
	}
	for i := 1; i < len(word); i++ {
		try(word[:i] + word[i+1:])
		for letter := 'a'; letter <= 'z'; letter++ {
			try(word[:i] + string(letter) + word[i:])
			try(word[:i] + string(letter) + word[i+1:])
		}
	}
	return best
}

// respelledQuery mends the words that no function has, and adds one from the function that then answers best.
func respelledQuery(x *index.Index, q Query) Query {
	typed := q.words()
	for i, want := range q {
		if x.Frequency(want.Terms[0]) == 0 && len(want.Terms) == 1 {
			typed[i] = cmp.Or(respelled(x, want.Word), want.Word)
		}
	}
	mended := Query(words.Query(strings.Join(typed, " ")))
	if mended.key() == q.key() {
		return q
	}
	answers := rank(x, mended)
	if len(answers) == 0 || !answers[0].Whole {
		return q
	}
	// Several spellings have one stem: the function's own is the right one.
	theirs := commonest([]*index.Function{answers[0].Function})
	for _, word := range theirs {
		if i := slices.IndexFunc(typed, func(w string) bool { return words.Canonical(w) == words.Canonical(word) }); i >= 0 {
			typed[i] = word
		}
	}
	longer := Query(words.Query(strings.Join(append(typed, theirs...), " ")))
	return longer[:min(len(longer), max(len(mended), 3))]
}

// commonest lists the words of the functions' names, the most used first, and then those of their owners and files.
func commonest(functions []*index.Function) []string {
	uses := map[string]int{}
	var found []string
	for _, f := range functions {
		for _, word := range wordsOf(f.Name) {
			uses[word]++
			if uses[word] == 1 {
				found = append(found, word)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return cmp.Compare(uses[b], uses[a]) })
	for _, f := range functions {
		found = append(found, wordsOf(f.Owner+" "+paths.Stem(f.Path))...)
	}
	return found
}

// wordsOf gives the words of identifiers or prose that count in a query, as they are written.
func wordsOf(text string) []string { return Query(words.Query(text)).words() }
