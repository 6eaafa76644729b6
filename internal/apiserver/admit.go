package apiserver

import (
	"context"
	"maps"
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/warning"
)

// Verdict is the server's answer to a write.
type Verdict struct {
	// Stored is the object as the server would return it once stored, but for what only a server can know, such as its uid.
	// It is nil if the object cannot be decoded.
	Stored Object
	Errors field.ErrorList
	// Unknown are the paths of the fields that were pruned. kubectl has the server refuse an object with any.
	Unknown []string
	// RulesSkipped means that the errors kept the server from running the CEL rules.
	RulesSkipped bool
	// Warnings do not keep the object from being stored.
	Warnings []Warning
}

// Create judges a new object.
func (r *Resource) Create(manifest Object) Verdict {
	d, fault := r.decode(manifest)
	if fault != nil {
		return Verdict{Errors: field.ErrorList{fault}}
	}
	warnings := r.requestWarnings(d.meta)
	resetSystemFields(d.meta)
	if r.HasStatus() {
		delete(d.object, "status")
	}
	object := d.join()
	v := Verdict{Stored: object, Unknown: d.unknown, Warnings: warnings, Errors: slices.Concat(
		r.metadataErrors(d.meta),
		validation.ValidateCustomResource(nil, object, r.whole),
		r.scaleSpecErrors(object), r.scaleStatusErrors(object),
		objectmeta.Validate(context.Background(), nil, object, r.Structural, false),
		listtype.ValidateListSetsAndMaps(nil, r.Structural, object),
	)}
	r.runRules(&v, nil)
	return r.conclude(v, finalizerWarnings(d.meta.Finalizers, nil))
}

// Update judges a change to an object. The old one need not be valid: the server lets unchanged faults pass.
func (r *Resource) Update(manifest, stored Object) Verdict {
	d, old, fault := r.decodeBoth(manifest, stored)
	if fault != nil {
		return Verdict{Errors: field.ErrorList{fault}}
	}
	warnings := r.requestWarnings(d.meta)
	if r.HasStatus() {
		copyStatus(d.object, old.object)
	}
	keepSystemFields(d.meta, old.meta)
	if !equality.Semantic.DeepEqual(withoutMetadata(d.object), withoutMetadata(old.object)) {
		d.meta.Generation++
	}
	object, before := d.join(), old.join()
	changes := common.NewCorrelatedObject(object, before, &model.Structural{Structural: r.Structural})
	v := Verdict{Stored: object, Unknown: d.unknown, Warnings: warnings, Errors: slices.Concat(
		r.metadataUpdateErrors(d.meta, old.meta),
		validation.ValidateCustomResourceUpdate(nil, object, before, r.whole, validation.WithRatcheting(changes)),
		r.scaleSpecErrors(object), r.scaleStatusErrors(object),
		objectmeta.Validate(context.Background(), nil, object, r.Structural, false),
		r.newListErrors(object, before),
	)}
	r.runRules(&v, before, cel.WithRatcheting(changes))
	v.Errors = slices.Concat(r.commonMetadataErrors(d.meta), v.Errors) // these do not stop the rules
	return r.conclude(v, finalizerWarnings(d.meta.Finalizers, old.meta.Finalizers))
}

// UpdateStatus judges a write to the status subresource, which changes nothing else.
func (r *Resource) UpdateStatus(manifest, stored Object) Verdict {
	d, old, fault := r.decodeBoth(manifest, stored)
	if fault != nil {
		return Verdict{Errors: field.ErrorList{fault}}
	}
	before := old.join()
	object := maps.Clone(before)
	copyStatus(object, d.object)
	changes := common.NewCorrelatedObject(object, before, &model.Structural{Structural: r.Structural})
	v := Verdict{Stored: object, Unknown: d.unknown, Warnings: r.requestWarnings(d.meta)}
	if status, ok := object["status"]; ok {
		v.Errors = validation.ValidateCustomResourceUpdate(field.NewPath("status"), status, before["status"], r.status, validation.WithRatcheting(changes.Key("status")))
	}
	v.Errors = slices.Concat(v.Errors, r.scaleStatusErrors(object), r.newListErrors(object, before))
	r.runRules(&v, before, cel.WithRatcheting(changes))
	return r.conclude(v, nil)
}

// conclude finishes a verdict. An accepted object is passed through storage and gets the warnings ifAccepted. For a
// refused one, repeated errors are dropped.
func (r *Resource) conclude(v Verdict, ifAccepted []Warning) Verdict {
	if len(v.Errors) == 0 {
		v.Warnings = append(v.Warnings, ifAccepted...)
		if fault := r.store(v.Stored, r.Version.Name); fault != nil {
			v.Errors = field.ErrorList{fault}
		}
		return v
	}
	seen := map[string]bool{}
	v.Errors = slices.DeleteFunc(v.Errors, func(fault *field.Error) bool {
		text := fault.Error()
		repeated := seen[text]
		seen[text] = true
		return repeated
	})
	return v
}

func (r *Resource) decodeBoth(manifest, stored Object) (d, old decoded, fault *field.Error) {
	d, fault = r.decode(manifest)
	if fault != nil {
		return d, old, fault
	}
	old, fault = r.read(stored)
	if fault != nil {
		return d, old, fault
	}
	old.meta.Generation = max(old.meta.Generation, 1)
	return d, old, nil
}

func copyStatus(to, from Object) {
	delete(to, "status")
	if status, ok := from["status"]; ok {
		to["status"] = status
	}
}

func withoutMetadata(object Object) Object {
	rest := maps.Clone(object)
	delete(rest, "metadata")
	return rest
}

// newListErrors finds repeated items and keys. The server lets all of them pass once the old object has one.
func (r *Resource) newListErrors(object, before Object) field.ErrorList {
	if len(listtype.ValidateListSetsAndMaps(nil, r.Structural, before)) > 0 {
		return nil
	}
	return listtype.ValidateListSetsAndMaps(nil, r.Structural, object)
}

// stopsRules are the errors after which a rule could fail on a value's type, or cost more than was estimated.
var stopsRules = []field.ErrorType{field.ErrorTypeRequired, field.ErrorTypeTypeInvalid, field.ErrorTypeNotSupported, field.ErrorTypeTooLong, field.ErrorTypeTooMany}

func (r *Resource) runRules(v *Verdict, before Object, options ...cel.Option) {
	if r.rules == nil {
		return
	}
	v.RulesSkipped = slices.ContainsFunc(v.Errors, func(fault *field.Error) bool { return slices.Contains(stopsRules, fault.Type) })
	if v.RulesSkipped {
		return
	}
	var oldSelf any // a nil map in an interface would count as an old object
	if before != nil {
		oldSelf = before
	}
	ctx := warning.WithWarningRecorder(context.Background(), ruleWarnings{v})
	faults, _ := r.rules.Validate(ctx, nil, r.Structural, v.Stored, oldSelf, celconfig.RuntimeCELCostBudget, options...)
	v.Errors = append(v.Errors, faults...)
}
