package schema

// MetaPath is the Path of the package that holds ObjectMeta, ListMeta and the other metav1 types in use.
const MetaPath = "meta"

// The IDs of the metadata types that are built into crd2x. A reader need not define them.
const (
	MetaV1     = "k8s.io/apimachinery/pkg/apis/meta/v1"
	ObjectMeta = MetaV1 + ".ObjectMeta"
	ListMeta   = MetaV1 + ".ListMeta"
	// NestedObjectMeta is ObjectMeta below the top of a custom resource, where the server prunes all that the CRD
	// does not declare.
	NestedObjectMeta = MetaV1 + ".NestedObjectMeta"
)

// MetaPackage defines the metadata that every resource has and that no CRD spells out.
func MetaPackage() *Package {
	text := Schema{Type: "string"}
	flag := Schema{Type: "boolean"}
	count := Schema{Type: "integer", Format: "int64"}
	timestamp := Schema{Type: "string", Format: "date-time"}
	anyObject := Schema{Type: "object", PreserveUnknownFields: true}
	textMap := Schema{Type: "object", Additional: &text}
	listOf := func(item Schema) Schema { return Schema{Type: "array", Items: &item} }
	ref := func(name string) Schema { return Schema{Ref: MetaV1 + "." + name} }
	field := func(name string, s Schema, description string) Property {
		s.Description = description
		return Property{Name: name, Schema: &s}
	}
	object := func(name, description string, required []string, fields ...Property) *Definition {
		id := MetaV1 + "." + name
		return &Definition{ID: id, Name: name, Root: true, Known: id,
			Schema: &Schema{Type: "object", Description: description, Required: required, Properties: fields}}
	}
	created := timestamp
	created.Nullable = true // Go programs write null here, and the server takes it

	nested := object("NestedObjectMeta", "The metadata of an object inside a custom resource. The server keeps only these fields.", nil,
		field("name", text, "The object's name."),
		field("namespace", text, "The object's namespace."),
		field("labels", textMap, "Keys and values that selectors can match."),
		field("annotations", textMap, "Free keys and values for tools. Selectors cannot match them."),
		field("finalizers", listOf(text), "The object is not removed until this list is empty."),
	)
	nested.Root, nested.Known = false, ObjectMeta

	return &Package{Path: MetaPath, Definitions: []*Definition{
		nested,
		object("ObjectMeta", "The metadata that every stored resource has.", nil,
			field("name", text, "Unique among resources of this kind in the namespace. It cannot change."),
			field("generateName", text, "A prefix from which the server makes a name when none is given."),
			field("namespace", text, "The namespace that holds the resource. Empty for a cluster-scoped one."),
			field("labels", textMap, "Keys and values that selectors can match."),
			field("annotations", textMap, "Free keys and values for tools. Selectors cannot match them."),
			field("finalizers", listOf(text), "The resource is not removed until this list is empty."),
			field("ownerReferences", listOf(ref("OwnerReference")), "The resource is garbage-collected once all its owners are gone."),
			field("uid", text, "Tells this resource from earlier ones of the same name. Set by the server."),
			field("resourceVersion", text, "Changes with every write. Send it back to detect a conflict."),
			field("generation", count, "Counts changes to the desired state. Set by the server."),
			field("creationTimestamp", created, "When the resource was created. Set by the server."),
			field("deletionTimestamp", timestamp, "Set by the server once deletion has been asked for."),
			field("deletionGracePeriodSeconds", count, "How long the resource has to shut down. Set by the server."),
			field("managedFields", listOf(ref("ManagedFieldsEntry")), "Which client owns which fields, for server-side apply."),
			field("selfLink", text, "Deprecated: servers no longer fill it in."),
		),
		object("OwnerReference", "A resource that owns another. Both are in one namespace, or the owner is cluster-scoped.",
			[]string{"apiVersion", "kind", "name", "uid"},
			field("apiVersion", text, "The owner's apiVersion."),
			field("kind", text, "The owner's kind."),
			field("name", text, "The owner's name."),
			field("uid", text, "The owner's uid."),
			field("controller", flag, "True for the one owner that manages the resource."),
			field("blockOwnerDeletion", flag, "If true, a foreground deletion of the owner waits for this resource."),
		),
		object("ManagedFieldsEntry", "The fields that one client has set through one kind of operation.", nil,
			field("manager", text, "The client's field manager name."),
			field("operation", text, "Apply or Update."),
			field("apiVersion", text, "The apiVersion in which the fields are listed."),
			field("time", timestamp, "When the client last changed one of the fields."),
			field("fieldsType", text, "The format of the list of fields: FieldsV1."),
			field("fieldsV1", anyObject, "The fields, as a tree."),
			field("subresource", text, "The subresource that was written, if any."),
		),
		object("ListMeta", "The metadata of a list of resources.", nil,
			field("resourceVersion", text, "The version at which the list was read. A watch can start from it."),
			field("continue", text, "Present when there are more pages. Send it to get the next."),
			field("remainingItemCount", count, "About how many items the further pages hold."),
			field("selfLink", text, "Deprecated: servers no longer fill it in."),
		),
	}}
}
