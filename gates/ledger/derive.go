package ledger

import "gitgm/gates/internal/once"

// oncePerHead computes a named value once for the present commit of the notes.
func oncePerHead[T any](l *Ledger, name string, compute func(*index) (T, error)) (T, error) {
	x, err := l.open()
	if err != nil {
		return *new(T), err
	}
	return once.Get(&x.derived, name, func() (T, error) { return compute(x) })
}

// derive works a value out from the events that a query picks, and keeps it in the cache until they change.
func derive[T any](l *Ledger, name string, from query, compute func() (T, error)) (T, error) {
	type remembered struct {
		Stamp string
		Value T
	}
	return oncePerHead(l, name, func(x *index) (T, error) {
		var last remembered
		stamp := x.stamp(from)
		entry := l.repo.Store.Cache("ledger-state", indexVersion, name)
		if stamp == "" || entry.Load(&last) && last.Stamp == stamp {
			return last.Value, nil
		}
		value, err := compute()
		if err == nil {
			entry.Store(remembered{stamp, value})
		}
		return value, err
	})
}

// deriveByShard folds each shard of a type by itself, so a new event costs only its own shard's fold.
func deriveByShard[T any](l *Ledger, name, kind string, fold func([]Line) T) (map[string]T, error) {
	type remembered struct {
		Extents map[string]extent
		Values  map[string]T
	}
	return oncePerHead(l, name, func(x *index) (map[string]T, error) {
		all := query{kind: kind}
		var last remembered
		now := remembered{map[string]extent{}, map[string]T{}}
		changed := false
		shards := x.shardsOf(all)
		entry := l.repo.Store.Cache("ledger-state", indexVersion, name)
		if len(shards) > 0 && !entry.Load(&last) {
			last = remembered{}
		}
		for _, shard := range shards {
			now.Extents[shard] = x.Shards[shard]
			now.Values[shard] = last.Values[shard]
			if last.Extents[shard] == x.Shards[shard] {
				continue
			}
			rows, err := l.read(func(x *index) ([][]byte, error) {
				return x.rowsIn([]string{shard}, map[string]bool{all.label(): true})
			})
			if err != nil {
				return nil, err
			}
			now.Values[shard] = fold(parseLines(rows))
			changed = true
		}
		if changed {
			entry.Store(now)
		}
		return now.Values, nil
	})
}
