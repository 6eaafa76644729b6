package goapi

import "github.com/crd2x/crd2x/internal/api/schema"

// IsObject reports whether a struct is a runtime.Object, or will be one once its deepcopy is generated.
func (n *Named) IsObject() bool {
	return n.Markers.Has("genclient") || n.Markers.Has("k8s:deepcopy-gen:interfaces") || n.IsRoot() || n.HasMethod("DeepCopyObject")
}

// IsRoot reports whether a struct is marked +kubebuilder:object:root=true.
func (n *Named) IsRoot() bool { return n.Markers.Get("kubebuilder:object:root") == "true" }

// Field finds a field by its Go name as a selector does, so it may be a promoted one. It returns nil if there is none.
func (n *Named) Field(name string) *Field {
	seen := map[*Type]bool{}
	for level := []*Type{n.Ref().Resolved()}; len(level) > 0; {
		var found []*Field
		var next []*Type
		for _, t := range level {
			for _, f := range t.Fields {
				if f.Name == name {
					found = append(found, f)
				} else if inner := f.Type.Dereference().Resolved(); f.Embedded && !seen[inner] {
					seen[inner] = true
					next = append(next, inner)
				}
			}
		}
		switch len(found) {
		case 0:
			level = next
		case 1:
			return found[0]
		default:
			return nil
		}
	}
	return nil
}

// EmbedsMeta reports whether a struct embeds one of metav1's types, itself or through another struct.
func (n *Named) EmbedsMeta(name string) bool {
	f := n.Field(name)
	if f == nil || !f.Embedded {
		return false
	}
	t := f.Type.Unalias()
	return t.Form == Reference && t.Named.ID() == schema.MetaV1+"."+name
}

// Dereference follows pointers to the type that they point to.
func (t *Type) Dereference() *Type {
	for t.Form == Pointer {
		t = t.Elem
	}
	return t
}
