// Package once works each value out on first use, and remembers it.
package once

import "sync"

// Values holds results by key. The zero value is empty, and it is safe for concurrent use.
type Values struct{ byKey sync.Map }

// Get returns the result for a key, and calls compute only if there is none yet. As with a
// context, the key should be of a type that is private to the caller.
func Get[T any](v *Values, key any, compute func() (T, error)) (T, error) {
	get, found := v.byKey.Load(key)
	if !found {
		get, _ = v.byKey.LoadOrStore(key, sync.OnceValues(compute))
	}
	return get.(func() (T, error))()
}

// Value is Get for a result that cannot fail.
func Value[T any](v *Values, key any, compute func() T) T {
	value, _ := Get(v, key, func() (T, error) { return compute(), nil }) // there is no error
	return value
}

// Forget drops every result.
func (v *Values) Forget() { v.byKey.Clear() }
