package lower

import (
	"github.com/crd2x/crd2x/internal/load/schema"
	"github.com/crd2x/crd2x/internal/model"
)

// metaPackage defines the metadata that every resource has and that no CRD spells out.
func metaPackage() *schema.Package {
	text := schema.Schema{Type: "string"}
	flag := schema.Schema{Type: "boolean"}
	count := schema.Schema{Type: "integer", Format: "int64"}
	timestamp := schema.Schema{Type: "string", Format: "date-time"}
	anyObject := schema.Schema{Type: "object", PreserveUnknownFields: true}
	textMap := schema.Schema{Type: "object", Additional: &text}
	listOf := func(item schema.Schema) schema.Schema { return schema.Schema{Type: "array", Items: &item} }
	ref := func(name string) schema.Schema { return schema.Schema{Ref: schema.MetaV1 + "." + name} }
	field := func(name string, s schema.Schema, description string) schema.Property {
		s.Description = description
		return schema.Property{Name: name, Schema: &s}
	}
	object := func(name, description string, required []string, fields ...schema.Property) *schema.Definition {
		id := schema.MetaV1 + "." + name
		return &schema.Definition{ID: id, Name: name, Root: true, Known: id,
			Schema: &schema.Schema{Type: "object", Description: description, Required: required, Properties: fields}}
	}
	created := timestamp
	created.Nullable = true // Go programs write null here, and the server takes it

	return &schema.Package{Path: model.MetaPath, Definitions: []*schema.Definition{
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
