package lower

import (
	"slices"

	"github.com/crd2x/crd2x/internal/model"
)

// asField declares a kind a second time, for use inside another object, such as a StatefulSet's claim templates.
// There the server asks for no apiVersion, kind or metadata.
func (l *lowering) asField(d *definition) *model.Decl {
	if d.asField != nil {
		return d.asField
	}
	p, plain := d.decl.Package, d.Definition
	plain.Resource, plain.Root = nil, false
	decl := newDecl(p, &plain)
	isTaken := func(other *model.Decl) bool {
		return other.Name == decl.Name || other.Resource != nil && other.Resource.ListName == decl.Name
	}
	for decl.Name = "Embedded" + d.decl.Name; slices.ContainsFunc(p.Decls, isTaken); {
		decl.Name += "Type"
	}
	d.asField, p.Decls, l.nestedKinds = decl, append(p.Decls, decl), append(l.nestedKinds, d)
	return decl
}

func (l *lowering) defineNestedKinds() {
	for len(l.nestedKinds) > 0 {
		d := l.nestedKinds[0]
		l.nestedKinds, l.embedding[d] = l.nestedKinds[1:], true
		d.asField.Type = l.kindObject(d.Schema)
		delete(l.embedding, d)
	}
}
