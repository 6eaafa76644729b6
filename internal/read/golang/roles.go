package golang

import (
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/rbac"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// Roles makes the roles that markers declare. A marker that names no role belongs to roleName.
func (p *Program) Roles(roleName string) api.Objects {
	roles := p.objectsOf(rbac.Generator{RoleName: roleName})
	roles.Faults.Add(checkEach(p, rbac.RuleDefinition, checkRule)...)
	return roles
}

// knownVerbs are those that Kubernetes itself asks for. Others are legal, so only a near miss is reported.
var knownVerbs = []string{
	"*", "get", "list", "watch", "create", "update", "patch", "delete", "deletecollection",
	"use", "bind", "escalate", "impersonate", "approve", "sign", "attest", "proxy", "post", "put", "head", "options",
}

func checkRule(rule rbac.Rule, pos diag.Pos) diag.List {
	var diags diag.List
	refuse := func(what, remedy string) {
		diags.Add(diag.Warnf(pos, "the API server refuses a rule %s", what).As("refused-rule").Fix("%s", remedy))
	}
	switch hasURLs := len(rule.URLs) > 0; {
	case hasURLs && len(rule.Groups)+len(rule.Resources) > 0:
		refuse("with both urls and resources", "write two markers")
	case hasURLs && rule.Namespace != "":
		refuse("with urls in a namespace", "remove namespace")
	case !hasURLs && len(rule.Resources) == 0:
		refuse("with neither resources nor urls", "add resources")
	case !hasURLs && len(rule.Groups) == 0:
		refuse("without groups", "add groups; groups=core stands for pods, services and their like")
	}
	for _, group := range rule.Groups {
		if name, _, hasVersion := strings.Cut(group, "/"); hasVersion {
			diags.Add(diag.Warnf(pos, "a rule's group has no version, so %q grants nothing", group).As("rule-group-version").Fix("write %s", name))
		}
	}
	for _, resource := range rule.Resources {
		if name, _, _ := strings.Cut(resource, "/"); name != strings.ToLower(name) {
			diags.Add(diag.Warnf(pos, "no resource has a capital letter, so %q grants nothing", resource).As("rule-resource-case").Fix("write the plural in lower case, as `kubectl api-resources` shows it"))
		}
	}
	for _, verb := range rule.Verbs {
		if nearest := diag.Nearest(verb, knownVerbs); nearest != "" && !slices.Contains(knownVerbs, verb) {
			diags.Add(diag.Warnf(pos, "Kubernetes has no verb %q, so it grants nothing", verb).As("rule-unknown-verb").Fix("did you mean %s?", nearest))
		}
	}
	return diags
}
