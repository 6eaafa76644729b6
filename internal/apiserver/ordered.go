package apiserver

import (
	"cmp"
	"slices"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// ordered makes a rule visit keys in order. The server's order is random, and so is the cost of a loop that ends early.
func ordered(value ref.Val) ref.Val {
	switch value := value.(type) {
	case traits.Mapper:
		return orderedMap{value}
	case traits.Lister:
		return orderedList{value}
	}
	return value
}

type (
	orderedMap   struct{ traits.Mapper }
	orderedList  struct{ traits.Lister }
	orderedItems struct{ traits.Iterator }
)

// unordered undoes ordered, since the server's values compare only with their own kind.
func unordered(value ref.Val) ref.Val {
	switch value := value.(type) {
	case orderedMap:
		return value.Mapper
	case orderedList:
		return value.Lister
	}
	return value
}

func (m orderedMap) Equal(other ref.Val) ref.Val { return m.Mapper.Equal(unordered(other)) }
func (m orderedMap) Get(key ref.Val) ref.Val     { return ordered(m.Mapper.Get(key)) }

func (m orderedMap) Find(key ref.Val) (ref.Val, bool) {
	value, found := m.Mapper.Find(key)
	return ordered(value), found
}

func (m orderedMap) Iterator() traits.Iterator {
	var keys []ref.Val
	for all := m.Mapper.Iterator(); all.HasNext() == types.True; {
		keys = append(keys, all.Next())
	}
	slices.SortFunc(keys, func(x, y ref.Val) int {
		first, _ := x.(types.String)
		second, _ := y.(types.String)
		return cmp.Compare(first, second)
	})
	return types.NewRefValList(types.DefaultTypeAdapter, keys).Iterator()
}

func (l orderedList) Equal(other ref.Val) ref.Val   { return l.Lister.Equal(unordered(other)) }
func (l orderedList) Add(other ref.Val) ref.Val     { return ordered(l.Lister.Add(unordered(other))) }
func (l orderedList) Contains(item ref.Val) ref.Val { return l.Lister.Contains(unordered(item)) }
func (l orderedList) Get(index ref.Val) ref.Val     { return ordered(l.Lister.Get(index)) }
func (l orderedList) Iterator() traits.Iterator     { return orderedItems{l.Lister.Iterator()} }
func (i orderedItems) Next() ref.Val                { return ordered(i.Iterator.Next()) }
