package golang

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/controller-tools/pkg/webhook"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/diag"
)

// Webhooks makes the webhook configurations that markers declare.
func (p *Program) Webhooks() api.Objects {
	webhooks := p.objectsOf(webhook.Generator{})
	if webhooks.Faults.HasErrors() {
		// controller-tools stops at the first bad marker, and does not say which it was.
		if placed := checkEach(p, webhook.ConfigDefinition, webhookErrors); len(placed) > 0 {
			webhooks.Faults = placed
		}
	}
	webhooks.Faults.Add(checkEach(p, webhook.ConfigDefinition, webhookWarnings)...)
	return webhooks
}

func isOneOf(value string, choices ...string) bool {
	return slices.ContainsFunc(choices, func(choice string) bool { return strings.EqualFold(value, choice) })
}

func webhookErrors(config webhook.Config, pos diag.Pos) diag.List {
	var err error
	if config.Mutating {
		_, err = config.ToMutatingWebhook()
	} else {
		_, err = config.ToValidatingWebhook()
	}
	var diags diag.List
	if err != nil {
		diags.Add(diag.Errorf(pos, "webhook %s: %v", config.Name, err).As("marker").Fix("correct the marker"))
	}
	if !isOneOf(config.SideEffects, "None", "NoneOnDryRun") {
		diags.Add(diag.Errorf(pos, "webhook %s has sideEffects %q", config.Name, config.SideEffects).As("marker").Fix("write sideEffects=None or sideEffects=NoneOnDryRun"))
	}
	if config.TimeoutSeconds < 0 || config.TimeoutSeconds > 30 {
		diags.Add(diag.Errorf(pos, "webhook %s has timeoutSeconds %d", config.Name, config.TimeoutSeconds).As("marker").Fix("give 1 to 30"))
	}
	if slices.ContainsFunc(config.WebhookVersions, func(version string) bool { return version != "v1" }) {
		diags.Add(diag.Errorf(pos, "webhook %s has webhookVersions other than v1", config.Name).As("marker").Fix("remove webhookVersions"))
	}
	return diags
}

// webhookWarnings finds what controller-tools writes and the API server refuses.
func webhookWarnings(config webhook.Config, pos diag.Pos) diag.List {
	var diags diag.List
	refuse := func(key, value, remedy string) {
		diags.Add(diag.Warnf(pos, "the API server refuses a webhook with the %s %q", key, value).As("refused-webhook").Fix("%s", remedy))
	}
	if len(validation.IsFullyQualifiedName(nil, config.Name)) > 0 {
		refuse("name", config.Name, "write a domain of three parts or more, such as vwidget.example.com")
	}
	if !isOneOf(config.FailurePolicy, "fail", "ignore") {
		refuse("failurePolicy", config.FailurePolicy, "write fail or ignore")
	}
	if config.Path != "" && !strings.HasPrefix(config.Path, "/") {
		refuse("path", config.Path, "start it with /")
	}
	for _, verb := range config.Verbs {
		if !isOneOf(verb, "create", "update", "delete", "connect", "*") {
			refuse("verb", verb, "use create, update, delete, connect or *; a patch arrives as an update")
		}
	}
	return diags
}
