package javascript

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
)

var (
	arithmetic = []string{"-", "*", "/", "%", "**"}
	orderings  = []string{"<", ">", "<=", ">="}
)

// checkOperands finds arithmetic on what is no number, as when a function has become async.
func (c *fileCheck) checkOperands(n *syntax.Node) {
	if c.compiler.ChecksTypes {
		c.checkOperand(n.Name, n.Left, n.Right)
		c.checkOperand(n.Name, n.Right, n.Left)
	}
}

func (c *fileCheck) checkOperand(operator string, operand, other *syntax.Node) {
	isComputed := slices.Contains(arithmetic, operator)
	isOrdered := slices.Contains(orderings, operator)
	if !isComputed && !isOrdered && operator != "+" {
		return
	}
	have := c.resolver.TypeOf(operand)
	if mayFit(have, types.Number()) {
		return
	}
	// Strings can be ordered too, and anything can be added to one.
	mayJoin := operator == "+" && mayFit(have, types.String())
	if isComputed || !mayJoin && c.resolver.TypeOf(other).IsNumber() {
		c.reportUnfit(operand, operand)
	}
}
