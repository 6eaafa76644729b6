package diff

// Effect is what a change does to the kind, version or field at its location.
type Effect string

// The effects.
const (
	Added   Effect = "new"
	Altered Effect = "changed"
	Removed Effect = "removed"
)

// newRequiredField is the message that tells a new field from an old one that has become required.
const newRequiredField = "the field is new, and required"

// Effect says whether the thing at the change's location is new, changed or gone.
func (c Change) Effect() Effect {
	switch c.Rule {
	case "kind-added", "version-added", "field-added", "field-declared", "default-refused":
		return Added
	case "kind-removed", "version-removed", "stored-version-removed", "unserved-version-removed", "field-removed", "field-undeclared":
		return Removed
	}
	if c.Message == newRequiredField {
		return Added
	}
	return Altered
}
