package goapi

import (
	"slices"
	"strings"
)

// Program is the Go packages that the inputs name, and through their types all that those reach.
type Program struct {
	// Roots are sorted by import path.
	Roots []*Root
	// Emptied are the folders within the patterns whose only Go files are generated from sources that are gone.
	Emptied []string
}

// Root is a package that the inputs name. Its Types are all that it declares, in source order. Its Version is the
// package's name unless a marker gives another.
type Root struct {
	*Package
	// Folder is the OS path of its sources.
	Folder string
	// HasGroup tells the core group, whose name is "", from a package without +groupName.
	HasGroup bool
	// InMainModule means the user's module or workspace. Writable also holds for a module that a replace line finds on disk.
	InMainModule, Writable bool
	Markers                Markers
	// Declared has the names that its hand-written files declare at the top level.
	Declared map[string]bool
	// Imports has the name of each package that it imports, by import path.
	Imports map[string]string
	// HiddenFiles are the names of the files that build tags exclude, sorted.
	HiddenFiles []string
	// CallsRegister means that its code adds to SchemeBuilder or localSchemeBuilder.
	CallsRegister bool
	// OldDeepCopy has its generated deepcopy files. They were not parsed, as they may be stale.
	OldDeepCopy []DeepCopyFile
}

// DeepCopyFileName is the file that holds a package's generated deepcopy methods.
const DeepCopyFileName = "zz_generated.deepcopy.go"

// DeepCopyFile is a file, by its OS path, with the names of the types to which it gives deepcopy methods.
type DeepCopyFile struct {
	Path  string
	Types []string
}

// Markers has the argument of each use of a marker, by the marker's name. A marker with several arguments has "",
// apart from kubebuilder:resource, which has its path.
type Markers map[string][]string

// Has reports whether a marker is there.
func (m Markers) Has(name string) bool { return len(m[name]) > 0 }

// Get returns the argument of a marker's first use, or "".
func (m Markers) Get(name string) string {
	if !m.Has(name) {
		return ""
	}
	return m[name][0]
}

// Type finds a declared type by its name, or returns nil.
func (r *Root) Type(name string) *Named {
	if i := slices.IndexFunc(r.Types, func(t *Named) bool { return t.Name == name }); i >= 0 {
		return r.Types[i]
	}
	return nil
}

// Struct finds one of Structs by its name, or returns nil.
func (r *Root) Struct(name string) *Named {
	if t := r.Type(name); t != nil && t.isPlainStruct() {
		return t
	}
	return nil
}

// Structs lists the exported struct types that are neither aliases nor generic, sorted by name.
func (r *Root) Structs() []*Named {
	structs := slices.DeleteFunc(slices.Clone(r.Types), func(t *Named) bool { return !t.isPlainStruct() })
	slices.SortFunc(structs, func(a, b *Named) int { return strings.Compare(a.Name, b.Name) })
	return structs
}

func (n *Named) isPlainStruct() bool {
	return n.IsExported() && !n.IsAlias && n.Underlying != nil && n.Underlying.Form == Struct
}

// HiddenFile returns the name of a generated file, hidden from loading by its build tag, whose name holds a word.
func (r *Root) HiddenFile(word string) string {
	for _, name := range r.HiddenFiles {
		if strings.Contains(name, "generated") && strings.Contains(name, word) {
			return name
		}
	}
	return ""
}

// Objects names the types that belong in a scheme: kinds, their lists, and others that are a runtime.Object.
func (r *Root) Objects() []string {
	var names []string
	for _, s := range r.Structs() {
		item, isList := strings.CutSuffix(s.Name, "List")
		if s.EmbedsMeta("TypeMeta") && (s.IsObject() || isList && r.Struct(item) != nil && r.Struct(item).IsObject()) {
			names = append(names, s.Name)
		}
	}
	return names
}
