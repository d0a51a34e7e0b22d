package minimal

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/code/source"
)

// A function is tangled when its score is over one of these and it nests that deep.
// A long, flat run of checks scores high, and still reads from top to bottom.
var tangled = []struct{ score, depth int }{{15, 4}, {30, 3}}

// complexity is G. Ann Campbell's cognitive complexity: each break in the flow
// costs one, and one more for each level that it is nested.
type complexity struct {
	*function
	score       int
	depth       int // the most branches and loops around one statement
	deepestLine int
}

func (f *function) complexity() complexity {
	c := complexity{function: f}
	c.block(f.statements, 0, 0)
	return c
}

func (f *function) readable() []advice {
	c := f.complexity()
	for _, limit := range tangled {
		if c.score > limit.score && c.depth >= limit.depth {
			return []advice{{
				rule: Readable, line: f.Line,
				message: fmt.Sprintf("%s is hard to follow: its cognitive complexity is %d, and it nests %d deep", f.Symbol(), c.score, c.depth),
				next:    fmt.Sprintf("return early, or move the code around line %d into a function of its own", c.deepestLine),
			}}
		}
	}
	return nil
}

// block counts closures in nesting, as the metric does, and not in depth.
func (c *complexity) block(statements []source.Statement, nesting, depth int) {
	for _, s := range statements {
		c.expression(s, nesting)
		c.block(s.Closures, nesting, depth)
		switch s.Kind {
		case source.Simple, source.Block:
			c.block(s.Body, nesting, depth)
		case source.Closure:
			c.block(s.Body, nesting+1, depth)
		default:
			c.branch(s, nesting, depth)
		}
	}
}

func (c *complexity) branch(s source.Statement, nesting, depth int) {
	c.score++
	if !s.ElseIf {
		c.score += nesting
	}
	if depth+1 > c.depth {
		c.depth = depth + 1
		c.deepestLine = c.lineOf(s)
	}
	c.block(s.Body, nesting+1, depth+1)
	if len(s.Else) == 1 && s.Else[0].ElseIf {
		c.block(s.Else, nesting, depth)
	} else if s.Else != nil {
		c.score++
		c.block(s.Else, nesting+1, depth+1)
	}
}

// expression scores each run of one logical operator, each conditional and each jump to a label.
func (c *complexity) expression(s source.Statement, nesting int) {
	tokens := c.file.Tokens
	closures := s.Closures
	operator := ""
	for i := s.Head.From; i < min(s.Head.To, len(tokens)); i++ {
		if len(closures) > 0 && i == closures[0].From {
			i = closures[0].To - 1
			closures = closures[1:]
			continue
		}
		switch t := tokens[i]; {
		case t.Kind != source.Operator && t.Kind != source.Keyword:
		case t.Text == "&&", t.Text == "||", t.Text == "and", t.Text == "or":
			if t.Text != operator {
				c.score++
			}
			operator = t.Text
		case t.Text == ",":
			operator = ""
		case t.Text == "if", t.Text == "?" && i+1 < s.Head.To && tokens[i+1].Text != ":":
			c.score += 1 + nesting
		case slices.Contains([]string{"goto", "break", "continue"}, t.Text) && i+1 < s.Head.To: // a jump to a label
			c.score++
		}
	}
}
