package goapi

import (
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

// Code is the hand-written functions that generated conversions and defaults must know of.
type Code struct {
	// Roots are the packages that the inputs name. Their types are those that Funcs and Peers refer to, which need not
	// be the same values as in Program.
	Roots []*Root
	// Peers has the Roots and the packages that Wants.Peers asked for, by import path.
	Peers map[string]*Root
	// Funcs has functions in source order, by import path. For Peers it has all functions and methods. For the packages
	// that those import or that their types reach, it has only the functions named Convert_…, SetDefaults_… and
	// SetObjectDefaults_….
	Funcs map[string][]*Func
	// Machinery has the exported structs of each package in MachineryPackages that the types reach.
	Machinery []*Named
}

// MachineryPackages are the packages of apimachinery that have conversions of their own.
func MachineryPackages() []string {
	return []string{"k8s.io/apimachinery/pkg/apis/meta/v1", "k8s.io/apimachinery/pkg/conversion", "k8s.io/apimachinery/pkg/runtime"}
}

// Func is a hand-written function or method.
type Func struct {
	Package *Package
	Name    string
	// Receiver is nil for a function. A named type that no API type reaches has only its Package and Name.
	Receiver        *Type
	Params, Results []*Type
	// Calls has the unqualified names that it calls. They come from the syntax, so they include variables and type
	// conversions.
	Calls []string
	Tags  Tags
	Pos   diag.Pos
}

// Func finds a function, not a method, or returns nil.
func (c *Code) Func(importPath, name string) *Func {
	for _, f := range c.Funcs[importPath] {
		if f.Name == name && f.Receiver == nil {
			return f
		}
	}
	return nil
}

// Tag is a comment line such as +k8s:conversion-gen=false, as code-generator reads it.
type Tag struct {
	// Name lacks the plus sign. Value is all that follows the first "=", as it is written.
	Name, Value string
	// Detached means that an empty line lies between it and the doc comment of its type.
	Detached bool
	Pos      diag.Pos
}

// Tags are the tags of a package, type, field or function, in source order.
type Tags []Tag

// Named returns the tags of a name.
func (t Tags) Named(name string) (found Tags) {
	for _, tag := range t {
		if tag.Name == name {
			found = append(found, tag)
		}
	}
	return found
}

// Words returns the value of each tag of a name, without a comment that follows it.
func (t Tags) Words(name string) (words []string) {
	for _, tag := range t.Named(name) {
		words = append(words, tag.Word())
	}
	return words
}

// Has reports whether there is a tag of a name.
func (t Tags) Has(name string) bool { return len(t.Named(name)) > 0 }

// Is reports whether the first tag of a name has a value.
func (t Tags) Is(name, value string) bool {
	found := t.Named(name)
	return len(found) > 0 && found[0].Word() == value
}

// Word is the value without a comment that follows it.
func (t Tag) Word() string {
	word, _, _ := strings.Cut(t.Value, "//")
	return strings.TrimSpace(word)
}
