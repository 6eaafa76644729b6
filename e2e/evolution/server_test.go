package evolution

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
	"github.com/crd2x/crd2x/e2e/internal/roundtrip"
)

// probe is the creation of an object, or its update. It is tried before and after the CRD is changed.
type probe struct {
	object, update object
	before, after  outcome
	// skipsStatus means that the status subresource is never written, as in a plain apply.
	skipsStatus bool

	name, resourceVersion string
}

func (p *probe) last() object {
	if p.update != nil {
		return p.update
	}
	return p.object
}

func (p *probe) String() string {
	return fmt.Sprintf("object: %s\n update: %s\n before: %s\n after: %s", harness.JSONOf(p.object), harness.JSONOf(p.update), p.before, p.after)
}

// outcome is what the server stored, or why it did not.
type outcome struct {
	stored  object
	refusal string
}

func (o outcome) String() string {
	if o.stored == nil {
		return o.refusal
	}
	stored := maps.Clone(o.stored)
	delete(stored, "metadata")
	return harness.JSONOf(stored)
}

func outcomeOf(r apiserver.Response) outcome {
	if !r.OK() {
		return outcome{refusal: fmt.Sprintf("%d %s", r.Code, r.Body)}
	}
	return outcome{stored: parseObject(string(r.Body))}
}

// keeps reports whether stored has all values of the manifest, outside metadata. It may have defaults as well.
func keeps(stored, manifest object) bool {
	return stored != nil && !slices.ContainsFunc(roundtrip.Differences(manifest, stored, nil), func(d roundtrip.Difference) bool {
		return d.Was != roundtrip.Absent && d.Path[0] != "metadata" && harness.JSONOf(d.Was) != harness.JSONOf(d.Is)
	})
}

func (p *probe) worked() bool { return keeps(p.before.stored, p.last()) }

func (p *probe) isRefusedOrPruned() bool { return !keeps(p.after.stored, p.last()) }

// broke also counts a default that is lost or changed.
func (p *probe) broke() bool { return p.worked() && !keeps(p.after.stored, p.before.stored) }

// user knows only the old CRD, and so sends the same requests before and after.
type user struct {
	apiserver.Client
	*trial
}

func collection(crd object, version string) string {
	spec := at(crd, "spec")
	path := fmt.Sprint("/apis/", spec["group"], "/", version)
	if spec["scope"] == "Namespaced" {
		path += "/namespaces/default"
	}
	return path + "/" + text(at(spec, "names")["plural"])
}

func (p *probe) version() string {
	return (&unstructured.Unstructured{Object: p.object}).GroupVersionKind().Version
}

func (u user) address(p *probe) string { return collection(u.old, p.version()) + "/" + p.name }

func (u user) writesStatus(p *probe) bool {
	return !p.skipsStatus && at(findVersion(u.old, p.version()), "subresources", "status") != nil
}

func (p *probe) body(manifest object, resourceVersion string) object {
	body := runtime.DeepCopyJSON(manifest)
	body["metadata"] = object{}
	maps.Copy(at(body, "metadata"), at(manifest, "metadata"))
	maps.Copy(at(body, "metadata"), object{"name": p.name, "resourceVersion": resourceVersion})
	return body
}

// create stores the object, and then its status if that is a subresource.
func (u user) create(p *probe) outcome {
	o := outcomeOf(u.Send(http.MethodPost, collection(u.old, p.version()), p.body(p.object, "")))
	if o.stored != nil && u.writesStatus(p) && p.object["status"] != nil {
		return outcomeOf(u.Send(http.MethodPut, u.address(p)+"/status", p.body(p.object, text(at(o.stored, "metadata")["resourceVersion"]))))
	}
	return o
}

// tryUpdate is a dry run, so the object stays as the old CRD stored it.
func (u user) tryUpdate(p *probe) outcome {
	body := p.body(p.update, p.resourceVersion)
	o := outcomeOf(u.Send(http.MethodPut, u.address(p)+"?dryRun=All", body))
	if o.stored == nil || !u.writesStatus(p) || p.object["status"] == nil && p.update["status"] == nil {
		return o
	}
	status := outcomeOf(u.Send(http.MethodPut, u.address(p)+"/status?dryRun=All", body))
	if status.stored == nil {
		return status
	}
	o.stored["status"] = status.stored["status"]
	return o
}

func (u user) allProbes() []*probe {
	probes := slices.Clone(u.probes)
	for _, c := range u.changes {
		if c.probe != nil {
			probes = append(probes, c.probe)
		}
	}
	return probes
}

func (u user) workBefore() {
	var taken []string
	for i, p := range u.allProbes() {
		p.name = text(at(p.object, "metadata")["name"])
		if slices.Contains(taken, p.name) {
			p.name += fmt.Sprint(i)
		}
		taken = append(taken, p.name)
		p.before = u.create(p)
		if p.update != nil && keeps(p.before.stored, p.object) {
			p.resourceVersion = text(at(p.before.stored, "metadata")["resourceVersion"])
			p.before = u.tryUpdate(p)
		} else if p.update != nil {
			p.before = outcome{refusal: "the object to update was not stored as it is: " + p.before.String()}
		}
	}
	if u.path != nil {
		return
	}
	for _, p := range u.probes {
		for _, command := range []string{u.address(p) + "/scale", u.address(p) + "/status", collection(u.old, p.version()) + "?fieldSelector=spec.mode%3Da"} {
			if u.Send(http.MethodGet, command, nil).OK() {
				u.commands = append(u.commands, command)
			}
		}
	}
}

func (u user) workAfter() {
	for _, command := range u.commands {
		if r := u.Send(http.MethodGet, command, nil); !r.OK() {
			u.broken = append(u.broken, fmt.Sprintf("GET %s: %s", command, r.Body))
		}
	}
	for _, key := range []string{"shortNames", "categories"} {
		for _, name := range list(at(u.old, "spec", "names")[key]) {
			if !slices.Contains(list(at(u.new, "spec", "names")[key]), name) {
				u.broken = append(u.broken, fmt.Sprint("kubectl get ", name))
			}
		}
	}
	for _, p := range u.allProbes() {
		switch {
		case !p.worked():
		case p.update != nil:
			p.after = u.tryUpdate(p)
		default:
			u.Send(http.MethodDelete, u.address(p), nil) // fails only if the version is gone, and then so does the creation
			p.after = u.create(p)
		}
	}
}

func (u user) crdAddress() string { return apiserver.CRDs + "/things." + u.group }

// stamped gives each version a warning, by which to tell which CRD is being served.
func stamped(crd object, stamp string) object {
	crd = runtime.DeepCopyJSON(crd)
	for _, version := range versions(crd) {
		version["deprecated"], version["deprecationWarning"] = true, stamp
	}
	return crd
}

// install reports false if this release of the server refuses either CRD, which the libraries took.
func (u user) install() bool {
	return (u.new == nil || u.Send(http.MethodPost, apiserver.CRDs+"?dryRun=All", u.new).OK()) &&
		(u.old == nil || u.Send(http.MethodPost, apiserver.CRDs, stamped(u.old, "old")).OK())
}

func (u user) upgrade() error {
	if u.new != nil {
		r := u.Send(http.MethodGet, u.crdAddress(), nil)
		crd := stamped(u.new, "new")
		crd["metadata"] = at(outcomeOf(r).stored, "metadata")
		r = u.Send(http.MethodPut, u.crdAddress(), crd)
		if r.OK() {
			return u.awaitServed(u.new, "new")
		}
		if r.Code != http.StatusUnprocessableEntity {
			return fmt.Errorf("changing %s: %s", u.group, r.Body)
		}
		u.broken = append(u.broken, "applying the new CRD: "+string(r.Body))
	}
	// Some changes, such as of the scope, can only be made by deleting the CRD.
	u.Send(http.MethodDelete, u.crdAddress(), nil)
	if err := u.await(u.crdAddress(), func(r apiserver.Response) bool { return r.Code == http.StatusNotFound }); err != nil || u.new == nil {
		return err
	}
	if r := u.Send(http.MethodPost, apiserver.CRDs, stamped(u.new, "new")); !r.OK() {
		return fmt.Errorf("replacing %s: %s", u.group, r.Body)
	}
	return u.awaitServed(u.new, "new")
}

func (u user) awaitServed(crd object, stamp string) error {
	return u.await(collection(crd, "v1")+"?limit=1", func(r apiserver.Response) bool { return r.OK() && slices.Contains(r.Warnings, stamp) })
}

func (u user) await(path string, done func(apiserver.Response) bool) error {
	var last apiserver.Response
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		last = u.Send(http.MethodGet, path, nil)
		if done(last) {
			return nil
		}
	}
	return fmt.Errorf("waiting for %s: %s", path, last.Body)
}

// observe works with the old CRD, changes it, and does the same work again.
func (u user) observe() error {
	if u.old == nil {
		return nil
	}
	if err := u.awaitServed(u.old, "old"); err != nil {
		return err
	}
	u.workBefore()
	if err := u.upgrade(); err != nil {
		return err
	}
	u.workAfter()
	return nil
}
