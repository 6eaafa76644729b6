package example

import "sync"

// memo keeps what was computed for a text. Its zero value is ready, and it is safe for concurrent use.
type memo[T any] struct{ entries sync.Map }

func (m *memo[T]) get(key string, compute func(string) T) T {
	entry, found := m.entries.Load(key)
	if !found {
		entry, _ = m.entries.LoadOrStore(key, sync.OnceValue(func() T { return compute(key) }))
	}
	return entry.(func() T)()
}
