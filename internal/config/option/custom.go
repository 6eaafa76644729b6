package option

import (
	"encoding/json"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/yamldoc"
)

// Custom is a pointer to a list whose items have a structure of their own.
type Custom interface {
	// Set takes the value of one flag.
	Set(text string) error
	// Decode takes the value from a config that stands in dir.
	Decode(node yamldoc.Node, dir string) diag.List
	// Schema is the JSON Schema of one item.
	Schema() json.RawMessage
}

// Custom returns the option's value if that reads itself, and otherwise nil.
func (o *Option) Custom() Custom {
	if !o.field.IsValid() {
		return nil
	}
	custom, _ := o.field.Addr().Interface().(Custom)
	return custom
}

// Positions, embedded in a struct of options, remembers where a config has each of them.
type Positions struct {
	nodes map[string]yamldoc.Node
}

type positioned interface {
	remember(key string, node yamldoc.Node)
}

func (p *Positions) remember(key string, node yamldoc.Node) {
	if p.nodes == nil {
		p.nodes = map[string]yamldoc.Node{}
	}
	p.nodes[key] = node
}

// Of finds an option's value, or a key inside it. The position is empty if no config gave the option.
func (p *Positions) Of(key string, inside ...string) diag.Pos { return p.nodes[key].Locate(inside...) }
