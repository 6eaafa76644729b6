package lint

// Warning is a warning that loading or a target gives. Like a rule, it can be switched off by its id.
type Warning struct{ ID, Meaning string }

// WarningGroup is the warnings of one step.
type WarningGroup struct {
	Title    string
	Warnings []Warning
}

// Warnings lists every warning that is no rule of the linter.
func Warnings() []WarningGroup {
	return []WarningGroup{
		{"Finding inputs", inputWarnings()}, {"Reading Go", goWarnings()}, {"RBAC and webhook markers", objectWarnings()},
		{"Reading CRDs and OpenAPI", documentWarnings()}, {"Making CRDs", crdWarnings()}, {"Other targets", targetWarnings()},
		{"Checks", []Warning{
			{"kind-not-compared", "`diff` cannot make a CRD of a kind in an OpenAPI document."},
			{"names-not-compared", "`diff` cannot compare the generated names of an output that has faults."},
			{"stale-waiver", "A waiver of `diff` matches no change."},
			{"invalid-old-config", "The config of the ref in `--against` cannot be used."},
			{"temporary-files", "The copy of the ref in `--against` cannot be removed."},
			{"untested-rule", "Under `test --coverage`, no case makes a CEL rule fail."},
		}},
	}
}

func inputWarnings() []Warning {
	return []Warning{
		{"broken-link", "A link in a git input leads to no file of the repository."},
		{"empty-input", "An input holds no CRD and no named schema."},
		{"missing-chart-dependency", "A dependency of a chart is not downloaded."},
		{"packed-subchart-crd", "The CRDs of a packed subchart are not read."},
		{"skipped-chart-template", "A template that has no part in a chart's CRDs cannot be rendered. This notice passes `--strict`."},
		{"skipped-xrd", "An XRD is invalid or would take a name from a CRD, so it is skipped."},
		{"templated-chart-crd", "A CRD among a chart's templates is not read: the chart is not named as an input, cannot be rendered, or has it switched off."},
		{"unconfirmed-tag", "A git input's tag is read from the cache, since the repository cannot be reached."},
		{"unestablished-crd", "A CRD that its cluster has not established is skipped. This notice passes `--strict`."},
		{"unfetched-submodule", "A submodule in a git input is not fetched."},
		{"unmatched-exclude", "An entry of `exclude` matches nothing."},
		{"unmatched-selector", "A selector of a `crd` output matches no kind."},
	}
}

func goWarnings() []Warning {
	return []Warning{
		{"computed-constant", "controller-gen leaves a computed constant out of an enum."},
		{"curly-quote", "gofmt has turned `''` in a CEL rule into a curly quote."},
		{"duplicate-key", "Two fields have one key in JSON, so Go uses neither."},
		{"group-mismatch", "`GroupVersion` has another group than `+groupName`."},
		{"inline-ignored", "`inline` stands on a field that Go does not inline."},
		{"lost-marshaler", "A defined type lacks the marshaler of the type that it is defined as."},
		{"marker-in-doc", "controller-gen ignores an RBAC or webhook marker in a doc comment."},
		{"marker-needs-kind", "A marker of kinds stands on another type."},
		{"marker-on-generic", "A marker of kinds stands on a generic type."},
		{"marker-syntax", "A known marker is not understood as written."},
		{"marker-typo", "A marker nearly has a known name."},
		{"misplaced-marker", "A marker has no effect where it stands."},
		{"missing-plus", "A marker lacks its plus sign."},
		{"no-group", "A kind's package has no `+groupName`."},
		{"opaque-marshaler", "A type marshals itself, and its methods do not show to what."},
		{"overruled-enum", "The enum of a type overrules that of a field."},
		{"quoted-bounds", "The json option `string` leaves a field's bounds and rules out."},
		{"repeated-resource", "A second `+kubebuilder:resource` undoes the first."},
		{"scope-mismatch", "A kind is `+genclient:nonNamespaced`, but its CRD is namespaced."},
		{"undefined-constant", "A constant does not compile, so it is not among the values of its type."},
		{"unknown-marker", "A marker with a known prefix does not exist."},
		{"unreadable-marker-in-doc", "An RBAC or webhook marker in a doc comment does not parse."},
		{"version-mismatch", "`GroupVersion` has another version than its package."},
	}
}

func objectWarnings() []Warning {
	return []Warning{
		{"refused-rule", "The server refuses an RBAC rule."},
		{"refused-webhook", "The server refuses a webhook."},
		{"rule-group-version", "An RBAC rule has a version in its group."},
		{"rule-resource-case", "An RBAC rule has a capital letter in a resource."},
		{"rule-unknown-verb", "An RBAC rule misspells a verb."},
	}
}

func documentWarnings() []Warning {
	return []Warning{
		{"array-without-items", "An array has no `items`."},
		{"coerced-property-name", "kubectl reads a property's name as a boolean or a number."},
		{"coerced-string", "kubectl reads what must be a string as another type."},
		{"crd-api-version", "A CRD has an unknown `apiVersion`."},
		{"crd-invalid-name", "The server refuses one of a CRD's names."},
		{"crd-name", "`metadata.name` is not the plural and the group."},
		{"crd-scope", "`spec.scope` is neither Namespaced nor Cluster."},
		{"differing-crds", "The files of one CRD differ in its scope or names."},
		{"differing-types", "Two OpenAPI documents define a type differently."},
		{"enum-type-mismatch", "The enum of a string holds another type."},
		{"ignored-required", "`required` is no list."},
		{"incomplete-crd", "A CRD without group and names, such as a patch, is skipped."},
		{"invalid-pattern", "The server refuses a pattern."},
		{"no-schema", "A version has no schema."},
		{"no-served-version", "A CRD serves no version."},
		{"quoted-value", "A number or boolean is in quotes."},
		{"schema-without-type", "A schema has no type."},
		{"served-unset", "A version does not say whether it is served."},
		{"storage-versions", "A CRD does not have exactly one storage version."},
		{"type-list", "`type` is a list."},
		{"unchecked-keyword", "An OpenAPI keyword is left out, since not all of it can be checked."},
		{"unknown-crd-key", "A CRD has an unknown key outside its schemas."},
		{"unknown-keyword", "A CRD's schema has an unknown keyword."},
		{"unserved-openapi-kinds", "No path serves the kinds of an OpenAPI document."},
	}
}

func crdWarnings() []Warning {
	return []Warning{
		{"crd-size", "A CRD is too large for `kubectl apply` without `--server-side`."},
		{"impossible-schema", "Markers allow no value, or name a format that the server does not know."},
		{"incomplete-conversion", "The server refuses the conversion settings as they stand."},
		{"missing-approval", "A group of Kubernetes' own lacks the annotation of approval."},
		{"path-to-nowhere", "A printer column or the scale subresource names no field."},
		{"storage-version-left-out", "A filter leaves out the storage version."},
	}
}

func targetWarnings() []Warning {
	return []Warning{
		{"apply-marker-ignored", "A kind gets an apply configuration in spite of its marker."},
		{"apply-marker-value", "`+kubebuilder:ac:generate` is neither true nor false."},
		{"client-name-clash", "The clients of two kinds would share a name."},
		{"client-plural-guessed", "client-gen and controller-gen guess different plurals."},
		{"client-plural-mismatch", "`+resourceName` differs from the CRD's plural."},
		{"client-scope-mismatch", "The client of a cluster-scoped kind takes a namespace."},
		{"empty-old-api", "The old API that `docs` compares with has no kinds."},
		{"empty-output", "The inputs hold nothing for the target."},
		{"empty-template-folder", "A folder of templates has none for the target."},
		{"genclient-unknown-verb", "A `+genclient` tag names no verb."},
		{"lost-in-controller-gen", "controller-gen has no marker for a part of a CRD."},
		{"lost-in-go", "Markers cannot say a part of a schema."},
		{"missing-module", "Generated Go imports a module that go.mod does not require."},
		{"no-list-type", "A kind without a list type gets no List method."},
		{"old-apimachinery", "With an old apimachinery, generated types may write null."},
		{"resource-field", "`hide` names a field that makes a resource."},
		{"stale-code-generator-file", "A file of code-generator is left beside the client."},
		{"unmarked-object", "A kind gets no DeepCopyObject method."},
		{"unmatched-link", "A link of `docs` matches no imported type."},
		{"untranslatable-pattern", "A pattern has no form in JavaScript."},
		{"unused-template-block", "A block replaces no built-in one, and nothing calls it."},
		{"unused-template-file", "A file replaces no built-in template, and nothing calls it."},
	}
}
