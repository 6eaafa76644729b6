package ident

// Scope is the identifiers that are taken in a package or a type.
type Scope map[string]bool

// NewScope makes a scope in which some names are taken.
func NewScope(taken ...string) Scope {
	s := Scope{}
	for _, name := range taken {
		s[name] = true
	}
	return s
}

// Claim takes name, with the suffix added as often as it takes to find a free one.
func (s Scope) Claim(name, suffix string) string {
	for s[name] {
		name += suffix
	}
	s[name] = true
	return name
}

// ClaimAll takes each name, or the name with a suffix. Names that are free go first, so that no suffix displaces one.
func (s Scope) ClaimAll(names []*string, suffix string) {
	var displaced []*string
	for _, name := range names {
		if s[*name] {
			displaced = append(displaced, name)
		}
		s[*name] = true
	}
	for _, name := range displaced {
		*name = s.Claim(*name, suffix)
	}
}
