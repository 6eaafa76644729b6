// Package shared has types without deepcopy methods.
package shared

type Pair[A, B any] struct {
	First  A
	Second map[string]B
}

type Tree[T any] struct {
	Value    T
	Children []*Tree[T]
}
