package v1

import "k8s.io/apimachinery/pkg/api/resource"

type Shapes struct {
	Pointers []*Item
	Lists    map[string][]Item
	Nested   map[Key]map[string]*Item
	Pair     [2]Item
	List     *[]Item
	Twice    **Item
	Unnamed  struct{ Items []Item }
	Renamed  Old
	Boxed    Box[Item]
	Amount   Amount
	Any      any
}

type Item struct {
	Name  string
	Count int32
}

type (
	Key        string
	Amount     resource.Quantity
	Box[T any] struct{ Value *T }
	Old        struct{ Item Item }
)
