package diff

// Rule is a kind of change. Users waive changes by its ID, so that never changes.
type Rule struct {
	ID string
	// Verdict is Safe, or Breaking for a rule whose changes are unproven when no example is found.
	Verdict Verdict
	Purpose string
}

// Rules lists every kind of change, in the order of the manual.
func Rules() []Rule {
	return []Rule{
		{"kind-removed", Breaking, "A kind is gone."},
		{"version-removed", Breaking, "A version that was served is gone, or no longer served."},
		{"stored-version-removed", Breaking, "A version in which objects are stored is gone, so the server refuses the new CRD."},
		{"storage-prunes", Breaking, "The storage version lacks fields of a served version, and no webhook converts them."},
		{"conversion-removed", Breaking, "No webhook converts between versions that differ."},
		{"scope-changed", Breaking, "A namespaced kind becomes cluster-scoped, or the reverse."},
		{"name-changed", Breaking, "The plural, the singular or the list kind is another."},
		{"alias-removed", Breaking, "A short name or a category is gone, so commands that use it fail or miss the kind."},
		{"status-subresource-added", Breaking, "A write to the object itself no longer sets its status."},
		{"subresource-removed", Breaking, "The status or scale subresource is gone."},
		{"scale-changed", Breaking, "The scale subresource uses other fields, or refuses replica counts that were valid."},
		{"selectable-field-removed", Breaking, "A field selector is no longer accepted."},
		{"field-removed", Breaking, "A field is gone, so the server prunes it."},
		{"field-declared", Breaking, "A field that was kept without being declared now has a schema that refuses or prunes some values."},
		{"unknown-fields-pruned", Breaking, "An object no longer keeps the keys that it does not declare."},
		{"type-changed", Breaking, "A value of the old type is refused."},
		{"nullable-removed", Breaking, "A null is now pruned, replaced by the default or refused."},
		{"required-added", Breaking, "A field without a default is now required."},
		{"enum-narrowed", Breaking, "An enum is new, or has lost a value."},
		{"bound-tightened", Breaking, "A limit on a number, a length or a count excludes values that were valid."},
		{"pattern-narrowed", Breaking, "A pattern excludes strings that were valid."},
		{"format-narrowed", Breaking, "A format that the server checks excludes values that were valid."},
		{"alternatives-narrowed", Breaking, "A `oneOf`, `anyOf` or `not` excludes values that were valid."},
		{"embedded-resource-added", Breaking, "An object must now have an `apiVersion`, a `kind` and valid metadata."},
		{"list-type-changed", Breaking, "A list's type or keys refuse repeated items, or change what server-side apply merges."},
		{"map-type-changed", Breaking, "Server-side apply replaces an object that it merged, or the reverse."},
		{"default-added", Breaking, "A field that was absent now reads as a value, in stored objects too."},
		{"default-changed", Breaking, "A manifest that leaves a field out now means another value."},
		{"default-removed", Breaking, "A manifest that leaves a field out no longer gets a value."},
		{"default-refused", Breaking, "A new field's default fails validation, so objects that leave the field out are refused."},
		{"rule-added", Breaking, "A new or rewritten CEL rule refuses objects that were valid."},
		{"transition-rule-added", Breaking, "A new or rewritten CEL rule with `oldSelf` refuses updates, as when a field becomes immutable."},
		{"rule-affected", Breaking, "A CEL rule is the same, but a default, a null or a type that it reads is not."},
		{"go-name-changed", Breaking, "An exported Go type or field is renamed or gone, although the wire form stays."},
		{"generated-name-changed", Breaking, "A type name that an output of the config generates leaves its path."},

		{"kind-added", Safe, "A kind is new."},
		{"version-added", Safe, "A version is new, or newly served."},
		{"version-deprecated", Safe, "A version's deprecation or its warning has changed."},
		{"unserved-version-removed", Safe, "A version that was neither served nor stored is gone."},
		{"storage-changed", Safe, "Objects are written in another version."},
		{"conversion-changed", Safe, "A conversion webhook is new, is set up differently, or had nothing to convert."},
		{"alias-added", Safe, "A short name or a category is new."},
		{"subresource-added", Safe, "A subresource is new, and takes nothing from the object itself."},
		{"selectable-field-added", Safe, "A field selector is new."},
		{"columns-changed", Safe, "`kubectl get` prints other columns."},
		{"field-added", Safe, "A field is new, and old objects need not set it."},
		{"field-undeclared", Safe, "A field is no longer declared, but its object keeps it."},
		{"unknown-fields-kept", Safe, "An object now keeps keys that it does not declare."},
		{"type-widened", Safe, "A value may be of more types, or null."},
		{"required-removed", Safe, "A field is no longer required."},
		{"enum-widened", Safe, "An enum has a new value."},
		{"validation-loosened", Safe, "A keyword or a CEL rule is gone, or takes all that it took before."},
		{"validation-implied", Safe, "A keyword or a CEL rule is new or rewritten, and no old object can fail it."},
		{"schema-respelt", Safe, "A schema says the same in another way, or with other messages."},
		{"description-changed", Safe, "Descriptions, titles or examples have changed."},
	}
}
