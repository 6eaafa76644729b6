package suite

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/apiserver"
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

// write is one request, which can be sent to any version of the CRD.
type write func(*apiserver.Resource) apiserver.Verdict

func create(manifest apiserver.Object) write {
	return func(r *apiserver.Resource) apiserver.Verdict { return r.Create(request(manifest, nil)) }
}

func update(manifest, stored apiserver.Object) write {
	return func(r *apiserver.Resource) apiserver.Verdict { return r.Update(request(manifest, stored), stored) }
}

func updateStatus(manifest, stored apiserver.Object) write {
	body := maps.Clone(stored)
	body["status"] = manifest["status"]
	return func(r *apiserver.Resource) apiserver.Verdict { return r.UpdateStatus(body, stored) }
}

// request fills in the name and the namespace, so that a case needs no metadata. stored is nil for a new object.
func request(manifest, stored apiserver.Object) apiserver.Object {
	body := unstructured.Unstructured{Object: runtime.DeepCopyJSON(manifest)}
	if body.Object["metadata"] == nil {
		delete(body.Object, "metadata")
	}
	body.SetGenerateName("test-")
	body.SetNamespace(metav1.NamespaceDefault)
	if stored != nil {
		body.SetName(nameOf(stored))
	}
	return body.Object
}

func nameOf(o apiserver.Object) string { return (&unstructured.Unstructured{Object: o}).GetName() }

// trial is one run of a case.
type trial struct {
	Case
	// earlier is the resource after the case's patches, under which the initial object is stored.
	resource, earlier *apiserver.Resource
	// refused are the writes that resource refused.
	refused []write
}

// run returns nil if the case passes.
func (t *trial) run() *check.Finding {
	if t.Updated == nil {
		return t.conclude(t.Initial, t.send(t.resource, create(t.Initial.Value)), t.ExpectedError)
	}
	v := t.send(t.earlier, create(t.Initial.Value))
	if len(v.Errors) == 0 && writesStatus(t.earlier, t.Initial) {
		v = t.send(t.earlier, updateStatus(t.Initial.Value, v.Stored))
	}
	if len(v.Errors) > 0 {
		return t.refusal(t.Initial, v, "the initial object is refused", "correct it, or let it in with initialCRDPatches")
	}
	v = t.send(t.resource, update(t.Updated.Value, v.Stored))
	if t.ExpectedError.Value != "" || len(v.Errors) > 0 {
		return t.conclude(t.Updated, v, t.ExpectedError)
	}
	if writesStatus(t.resource, t.Updated) {
		unknown := v.Unknown
		v = t.send(t.resource, updateStatus(t.Updated.Value, v.Stored))
		v.Unknown = slices.Concat(unknown, v.Unknown)
		if t.ExpectedStatusError.Value == "" && len(v.Errors) > 0 {
			return t.refusal(t.Updated, v, "the status is refused", "correct it, or put a part of the error in expectedStatusError")
		}
	}
	return t.conclude(t.Updated, v, t.ExpectedStatusError)
}

func writesStatus(r *apiserver.Resource, o *object) bool {
	return r.HasStatus() && o.Value["status"] != nil
}

func (t *trial) send(to *apiserver.Resource, w write) apiserver.Verdict {
	v := w(to)
	if len(v.Errors) > 0 && to == t.resource {
		t.refused = append(t.refused, w)
	}
	return v
}

// conclude compares the verdict on the case's last write with what the case expects.
func (t *trial) conclude(written *object, v apiserver.Verdict, wantError text) *check.Finding {
	switch {
	case wantError.Value != "" && len(v.Errors) == 0:
		remedy := "change the object so that it breaks a rule, or add the rule"
		if len(v.Unknown) > 0 {
			remedy = "check the spelling of what the server dropped: " + strings.Join(v.Unknown, ", ")
		} else if t.resource.HasStatus() && wantError == t.ExpectedError && written.Value["status"] != nil {
			remedy = "this write leaves the status alone; test that under onUpdate, with expectedStatusError"
		}
		return t.failure("missing-error", wantError.Pos, "the object is accepted\n- "+wantError.Value, remedy)
	case wantError.Value != "":
		answer := answerTo(t.resource, v)
		if answer.contains(wantError.Value) {
			return nil
		}
		return t.failure("wrong-error", wantError.Pos, "the error is another one (- expected, + given)\n- "+wantError.Value+"\n+ "+strings.Join(answer.lines(), "\n+ "),
			"correct the object or the API, or expect a part of the given error")
	case len(v.Errors) > 0:
		return t.refusal(written, v, "the object is refused", "correct it, or put a part of the error in expectedError")
	case t.Expected == nil && len(v.Unknown) > 0:
		path := slices.Min(v.Unknown)
		failure := t.failure("unknown-field", written.Locate(api.SplitPath(path)...), "the server drops the unknown field "+path,
			"correct its spelling, or show with expected that it is dropped")
		failure.Path = path
		return failure
	case t.Expected == nil:
		return nil
	}
	if diff := difference(t.Expected.Value, v.Stored); diff != "" {
		return t.failure("wrong-result", t.Expected.Pos, "the stored object differs (- expected, + stored)\n"+diff, "correct the API, or what the case expects; the stored object has its defaults")
	}
	return nil
}

// refusal points to the value of the first error.
func (t *trial) refusal(written *object, v apiserver.Verdict, message, remedy string) *check.Finding {
	first := slices.MinFunc(v.Errors, func(a, b *field.Error) int { return strings.Compare(a.Field, b.Field) })
	failure := t.failure("unexpected-error", written.Locate(api.SplitPath(first.Field)...), message+"\n+ "+strings.Join(answerTo(t.resource, v).lines(), "\n+ "), remedy)
	if first.Field != apiserver.NoField {
		failure.Path = first.Field
	}
	return failure
}

// failure stands at the case's first line, and names the place at which it went wrong.
func (t *trial) failure(rule string, at diag.Pos, message, remedy string) *check.Finding {
	message = strings.ReplaceAll(message, "\n", "\n  ")
	return &check.Finding{Diagnostic: diag.Errorf(t.Name.Pos, "%s: %s", t.Name.Value, message).As(rule).See(at, "the case fails here").Fix("%s", remedy)}
}
