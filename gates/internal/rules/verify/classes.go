package verify

import "gitgm/gates/internal/code/source"

// class is a class's name, with the names that its declaration lists after that.
type class struct {
	name  string
	bases []string
}

func (c candidate) bases() (bases []string, found bool) {
	for _, k := range classesOf(c.file) {
		if k.name == c.Owner {
			bases = append(bases, k.bases...)
			found = true
		}
	}
	return bases, found
}

// classesOf reads the heads of classes. A Ruby module, or a class declared or described as abstract, has that word for a base.
func classesOf(file *source.File) []class {
	var classes []class
	tokens := file.Tokens
	for i := 0; i+1 < len(tokens); i++ {
		if tokens[i].Text != "class" && tokens[i].Text != "module" {
			continue
		}
		k := class{name: tokens[i+1].Text}
		end := i + 2
		if end < len(tokens) && tokens[end].Text == "(" {
			end = file.After(end)
		}
		for end < len(tokens) && !file.StartsLine(end) && tokens[end].Text != "{" {
			end++
		}
		for _, t := range tokens[i+2 : end] {
			if t.Kind == source.Identifier {
				k.bases = append(k.bases, t.Text)
			}
		}
		described := end < len(tokens) && tokens[end].Kind == source.String && patterns().inheritable.MatchString(tokens[end].Text)
		if described || tokens[i].Text == "module" || source.TextAt(tokens, i-1) == "abstract" {
			k.bases = append(k.bases, "abstract")
		}
		classes = append(classes, k)
	}
	return classes
}
