package yamldoc

import (
	"go.yaml.in/yaml/v4"

	"github.com/crd2x/crd2x/internal/diag"
)

// cost is what a subtree amounts to once its aliases are expanded.
type cost struct{ nodes, bytes, height int }

// normalizer replaces aliases with their targets, applies merge keys and checks keys and limits, all in one pass.
type normalizer struct {
	source   *source
	anchored map[*yaml.Node]cost // only those that are finished
	aliased  cost
	diags    diag.List
	stopped  bool
}

func normalize(source *source, root *yaml.Node) diag.List {
	n := normalizer{source: source, anchored: map[*yaml.Node]cost{}}
	n.visit(root, 1)
	return n.diags
}

func (n *normalizer) pos(node *yaml.Node) diag.Pos { return Node{n.source, node}.Pos() }

func (n *normalizer) stop(fault diag.Diagnostic) {
	if !n.stopped {
		n.diags.Add(fault)
	}
	n.stopped = true
}

func (n *normalizer) visit(node *yaml.Node, depth int) cost {
	total := cost{nodes: 1, bytes: len(node.Value), height: 1}
	for i, child := range node.Content {
		if depth >= MaxDepth {
			n.stop(tooDeep(n.pos(child)))
		}
		if n.stopped {
			return total
		}
		var c cost
		if child.Kind == yaml.AliasNode {
			c, node.Content[i] = n.alias(child), child.Alias
		} else {
			c = n.visit(child, depth+1)
		}
		if depth+c.height > MaxDepth {
			n.stop(tooDeep(n.pos(child)))
		}
		total = cost{total.nodes + c.nodes, total.bytes + c.bytes, max(total.height, c.height+1)}
	}
	if node.Kind == yaml.MappingNode && !n.stopped {
		n.mapping(node)
	}
	if node.Anchor != "" {
		n.anchored[node] = total
	}
	return total
}

func (n *normalizer) alias(alias *yaml.Node) cost {
	c, finished := n.anchored[alias.Alias]
	if !finished {
		n.stop(diag.Errorf(n.pos(alias), "the alias *%s stands inside its own anchor", alias.Value).As("invalid-yaml").Fix("a document cannot contain itself: write the value out"))
	}
	n.aliased.nodes += c.nodes
	n.aliased.bytes += c.bytes
	if n.aliased.nodes > MaxAliasNodes || n.aliased.bytes > MaxAliasBytes {
		n.stop(diag.Errorf(n.pos(alias), "aliases expand the document past the limit of %d nodes or %d MiB", MaxAliasNodes, MaxAliasBytes>>20).As("input-limit").
			Fix("use fewer aliases of aliases"))
	}
	return c
}

func (n *normalizer) mapping(node *yaml.Node) {
	keys := keyIndex{}
	merges := false
	for i := 0; i < len(node.Content); i += 2 {
		key := node.Content[i]
		if key.Kind != yaml.ScalarNode {
			n.stop(n.complexKey(node, key))
			return
		}
		if key.Tag == "!!merge" {
			merges = true
			continue
		}
		if first := keys.add(Node{n.source, key}.key(), key); first != nil {
			n.diags.Add(n.duplicate(first, key))
		}
	}
	if merges {
		n.merge(node)
	}
}

func (n *normalizer) complexKey(mapping, key *yaml.Node) diag.Diagnostic {
	if key.Kind == yaml.MappingNode && key.Line == mapping.Line && key.Column == mapping.Column+1 {
		return templateFault(n.pos(mapping)) // "{{ .Values.x }}" parses as a mapping whose key is a mapping
	}
	return diag.Errorf(n.pos(key), "a key must be a single value, not a list or mapping").As("invalid-yaml").Fix("quote the key")
}

func (n *normalizer) duplicate(first, second *yaml.Node) diag.Diagnostic {
	fault := diag.Errorf(n.pos(second), "duplicate key %q, first set on line %d", second.Value, n.pos(first).Line).As("duplicate-key")
	if second.Column == 1 {
		return fault.Fix("if two documents run together here, put a line of --- between them; otherwise remove one of the keys")
	}
	if first.Value != second.Value {
		return fault.Fix("kubectl reads both %s and %s as %s: quote them", first.Value, second.Value, Node{n.source, first}.key())
	}
	return fault.Fix("remove or rename one of the two")
}

// merge applies "<<" as kubectl does: entries take effect in order, so a merge overrides the keys above it,
// and in a list of merged mappings the earlier one wins.
func (n *normalizer) merge(node *yaml.Node) {
	var merged []*yaml.Node
	index := map[string]int{}
	set := func(key, value *yaml.Node) {
		name := Node{n.source, key}.key()
		if i, ok := index[name]; ok {
			merged[i], merged[i+1] = key, value
			return
		}
		index[name] = len(merged)
		merged = append(merged, key, value)
	}
	for i := 0; i < len(node.Content); i += 2 {
		key, value := node.Content[i], node.Content[i+1]
		if key.Tag != "!!merge" {
			set(key, value)
			continue
		}
		sources := []*yaml.Node{value}
		if value.Kind == yaml.SequenceNode {
			sources = value.Content
		}
		for s := len(sources) - 1; s >= 0; s-- {
			if sources[s].Kind != yaml.MappingNode {
				n.stop(diag.Errorf(n.pos(key), "<< can merge only mappings").As("invalid-yaml").Fix("give it an alias of a mapping, or a list of those"))
				return
			}
			for j := 0; j < len(sources[s].Content); j += 2 {
				set(sources[s].Content[j], sources[s].Content[j+1])
			}
		}
	}
	node.Content = merged
}

// keyIndex finds repeated keys. Nearly all mappings are small, and for those it allocates nothing.
type keyIndex struct {
	count int
	names [8]string
	nodes [8]*yaml.Node
	rest  map[string]*yaml.Node
}

// add records a key, and returns the earlier key of that name if there is one.
func (k *keyIndex) add(name string, key *yaml.Node) *yaml.Node {
	for i := range k.count {
		if k.names[i] == name {
			return k.nodes[i]
		}
	}
	if k.count < len(k.names) {
		k.names[k.count], k.nodes[k.count] = name, key
		k.count++
		return nil
	}
	if first := k.rest[name]; first != nil {
		return first
	}
	if k.rest == nil {
		k.rest = map[string]*yaml.Node{}
	}
	k.rest[name] = key
	return nil
}
