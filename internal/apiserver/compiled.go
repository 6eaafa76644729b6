package apiserver

import "k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"

// Rules are the compiled CEL rules, for judging a part of an object without compiling them again. They are nil if
// there are none. Nothing may change them.
func (r *Resource) Rules() *cel.Validator { return r.rules }
