package similar

import (
	"strings"
	"sync"

	"gitgm/gates/internal/code/source"
)

// useKinds gives the kind that a value must have for a use: a member that is taken
// of it, after a dot; a function that it is the first argument of; or an operator after it.
var useKinds = sync.OnceValue(func() map[string]kind {
	found := map[string]kind{}
	for k, uses := range map[kind]string{
		text: ".split .rsplit .splitlines .partition .rpartition .strip .lstrip .rstrip .trim .lower .upper .toLowerCase .toUpperCase " +
			".startswith .endswith .startsWith .endsWith .replace .replaceAll .match .matchAll .charAt .encode .find .rfind .substring " +
			"open stat lstat readFile readFileSync readdir dirname basename abspath resolve exists Path URL urlsplit urlparse test exec parseInt",
		list:    ".map .filter .every .some .forEach .reduce .flatMap .push .append .sort .insert sorted sum zip list set enumerate Counter iter",
		mapping: ".items .keys .values .entries .get keys entries values",
		number:  "/ // - >> << & ** .toFixed divmod range abs floor ceil round",
		action:  "(",
	} {
		for use := range strings.FieldsSeq(uses) {
			found[use] = k
		}
	}
	return found
})

// kindByUse guesses the kind of a parameter with no stated type from what the body does with it.
func kindByUse(name string, body []source.Token) kind {
	var found kind
	for i, token := range body {
		if token.Text != name || source.Selects(source.TextAt(body, i-1)) {
			continue
		}
		switch next := source.TextAt(body, i+1); {
		case source.Selects(next):
			k := useKinds()["."+source.TextAt(body, i+2)]
			if k == 0 && source.TextAt(body, i+2) != "length" && source.TextAt(body, i+3) != "(" {
				k = object | mapping
			}
			found |= k
		case source.TextAt(body, i-1) == "(" && (next == "," || next == ")"):
			found |= useKinds()[source.TextAt(body, i-2)] &^ action
		case i+1 < len(body) && body[i+1].Kind == source.Operator:
			found |= useKinds()[next]
		}
	}
	return found
}
