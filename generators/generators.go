// Package generators has the table of targets. Each target is a package below it.
package generators

import (
	"github.com/crd2x/crd2x/generators/client"
	"github.com/crd2x/crd2x/generators/conversion"
	"github.com/crd2x/crd2x/generators/crd"
	"github.com/crd2x/crd2x/generators/deepcopy"
	"github.com/crd2x/crd2x/generators/defaults"
	"github.com/crd2x/crd2x/generators/docs"
	"github.com/crd2x/crd2x/generators/gotypes"
	"github.com/crd2x/crd2x/generators/jsonschema"
	"github.com/crd2x/crd2x/generators/openapi"
	"github.com/crd2x/crd2x/generators/python"
	"github.com/crd2x/crd2x/generators/rbac"
	"github.com/crd2x/crd2x/generators/register"
	"github.com/crd2x/crd2x/generators/schemapatch"
	"github.com/crd2x/crd2x/generators/template"
	"github.com/crd2x/crd2x/generators/ts"
	"github.com/crd2x/crd2x/generators/webhook"
	"github.com/crd2x/crd2x/internal/pipeline/target"
)

// Targets is the table of targets, in the order that help lists them.
var Targets = target.Table{
	ts.Target,
	python.Target,
	gotypes.Target,
	client.Target,
	register.Target,
	conversion.Target,
	crd.Target,
	deepcopy.Target,
	defaults.Target,
	rbac.Target,
	webhook.Target,
	docs.Target,
	jsonschema.Target,
	openapi.Target,
	template.Target,
}

// ForControllerGen has the targets that stand in for controller-gen's generators.
var ForControllerGen = target.Table{crd.Target, deepcopy.Target, rbac.Target, webhook.Target, client.Target, schemapatch.Target}
