package config

// Limits that keep matching a pattern cheap.
const (
	maxPattern = 1024
	maxChoices = 256
)

// choicesOf spells out the braces of a valid pattern, and stops once it is past maxChoices.
// Left to doublestar, a few braces between stars cost exponential time.
func choicesOf(pattern string) []string {
	var choices []string
	for pending := []string{pattern}; len(pending) > 0 && len(choices) <= maxChoices; {
		last := len(pending) - 1
		text := pending[last]
		pending = pending[:last]
		marks := firstBraces(text)
		if marks == nil {
			choices = append(choices, text)
		}
		for i := len(marks) - 1; i > 0; i-- {
			pending = append(pending, text[:marks[0]]+text[marks[i-1]+1:marks[i]]+text[marks[len(marks)-1]+1:])
		}
	}
	return choices
}

// firstBraces returns the offsets of the first opening brace, its own commas and its closing one.
func firstBraces(pattern string) (marks []int) {
	depth := 0
	inClass := false
	for i := 0; i < len(pattern); i++ {
		switch char := pattern[i]; {
		case char == '\\':
			i++
		case inClass || char == '[':
			inClass = char != ']'
		case char == '{':
			depth++
			if depth == 1 {
				marks = append(marks, i)
			}
		case char == ',' && depth == 1:
			marks = append(marks, i)
		case char == '}' && depth > 0:
			depth--
			if depth == 0 {
				return append(marks, i)
			}
		}
	}
	return nil
}
