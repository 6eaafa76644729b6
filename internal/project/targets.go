package project

import (
	"github.com/crd2x/crd2x/generators/client"
	"github.com/crd2x/crd2x/generators/crd"
	"github.com/crd2x/crd2x/generators/deepcopy"
	"github.com/crd2x/crd2x/generators/docs"
	"github.com/crd2x/crd2x/generators/gotypes"
	"github.com/crd2x/crd2x/generators/jsonschema"
	"github.com/crd2x/crd2x/generators/rbac"
	"github.com/crd2x/crd2x/generators/register"
	"github.com/crd2x/crd2x/generators/template"
	"github.com/crd2x/crd2x/generators/ts"
	"github.com/crd2x/crd2x/generators/webhook"
	"github.com/crd2x/crd2x/internal/target"
)

// Targets is the table of targets, in the order that help lists them.
var Targets = []*target.Target{
	ts.Target,
	gotypes.Target,
	client.Target,
	register.Target,
	crd.Target,
	deepcopy.Target,
	rbac.Target,
	webhook.Target,
	docs.Target,
	jsonschema.Target,
	template.Target,
}

// FindTarget returns the target of a name, or nil.
func FindTarget(name string) *target.Target {
	for _, t := range Targets {
		if t.Name == name {
			return t
		}
	}
	return nil
}

// TargetNames lists the names in the table.
func TargetNames() []string {
	names := make([]string, len(Targets))
	for i, t := range Targets {
		names[i] = t.Name
	}
	return names
}
