package differential

import (
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
)

type client struct{ apiserver.Client }

// serveLeniently installs the kind without its schema.
func (c client) serveLeniently(k *kind) error {
	if r := c.Send(http.MethodPost, apiserver.CRDs, k.lenient()); !r.OK() {
		return fmt.Errorf("creating %s: %s", k.crd.Name, r.Body)
	}
	return c.await(k.path(k.storage().Name), true)
}

// serve gives the kind its real versions.
func (c client) serve(k *kind) error {
	if r := c.Send(http.MethodPatch, apiserver.CRDs+"/"+k.crd.Name, object{"spec": object{"versions": k.crd.Spec.Versions}}); !r.OK() {
		return fmt.Errorf("changing %s: %s", k.crd.Name, r.Body)
	}
	for _, version := range k.crd.Spec.Versions {
		if version.Served {
			return c.await(k.path(version.Name), false)
		}
	}
	return nil
}

func (c client) await(path string, lenient bool) error {
	var last apiserver.Response
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		last = c.Send(http.MethodGet, path+"?fieldSelector=metadata.name%3Dnone", nil)
		if last.OK() && slices.Contains(last.Warnings, lenientWarning) == lenient {
			return nil
		}
	}
	return fmt.Errorf("%s is not served: %s", path, last.Body)
}
