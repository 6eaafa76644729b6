package source

import "path/filepath"

// RealPath makes a path absolute and follows its links, as far as it exists.
func RealPath(name string) string {
	name, _ = filepath.Abs(name)
	if real, err := filepath.EvalSymlinks(name); err == nil {
		return real
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(RealPath(parent), filepath.Base(name))
	}
	return name
}

// Below returns the path of name below dir, with slashes. Both are real paths.
func Below(dir, name string) (below string, ok bool) {
	below, err := filepath.Rel(dir, name)
	return filepath.ToSlash(below), err == nil && filepath.IsLocal(below)
}

// overlap reports whether one of two real paths is at or below the other.
func overlap(a, b string) bool {
	_, holds := Below(a, b)
	_, isInside := Below(b, a)
	return holds || isInside
}
