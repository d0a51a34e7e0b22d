package rust

// locals are the variables in scope.
type locals struct {
	byName map[string][]value
	order  []string
}

func (l *locals) bind(name string, v value) {
	l.byName[name] = append(l.byName[name], v)
	l.order = append(l.order, name)
}

func (l *locals) find(name string) (value, bool) {
	shadowed := l.byName[name]
	if len(shadowed) == 0 {
		return value{}, false
	}
	return shadowed[len(shadowed)-1], true
}

func (l *locals) count() int { return len(l.order) }

// keep forgets all but the first variables.
func (l *locals) keep(count int) {
	for _, name := range l.order[count:] {
		l.byName[name] = l.byName[name][:len(l.byName[name])-1]
	}
	l.order = l.order[:count]
}
