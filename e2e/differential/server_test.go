package differential

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// client sends objects as they are, with no limit to its rate and no retries.
type client struct {
	t    *testing.T
	host string
	http *http.Client
}

type response struct {
	code     int
	body     []byte
	warnings []string
}

func (r response) ok() bool { return r.code/100 == 2 }

func connect(t *testing.T, server *apiserver.Server) client {
	transport, err := rest.HTTPClientFor(server.Config)
	harness.Must(t, err)
	return client{t, server.Config.Host, transport}
}

func (c client) send(method, path string, body any) response {
	data, err := json.Marshal(body)
	if err != nil {
		return response{body: []byte(err.Error())}
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.host+path, bytes.NewReader(data))
	if err != nil {
		return response{body: []byte(err.Error())}
	}
	request.Header.Set("Content-Type", "application/json")
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	reply, err := c.http.Do(request)
	if err != nil {
		return response{body: []byte(err.Error())}
	}
	defer func() { _ = reply.Body.Close() }()
	r := response{code: reply.StatusCode}
	if r.body, err = io.ReadAll(reply.Body); err != nil {
		return response{body: []byte(err.Error())}
	}
	warnings, _ := utilnet.ParseWarningHeaders(reply.Header.Values("Warning"))
	for _, warning := range warnings {
		r.warnings = append(r.warnings, warning.Text)
	}
	return r
}

const crdsPath = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"

// serveLeniently installs the kind without its schema.
func (c client) serveLeniently(k *kind) error {
	if r := c.send(http.MethodPost, crdsPath, k.lenient()); !r.ok() {
		return fmt.Errorf("creating %s: %s", k.crd.Name, r.body)
	}
	return c.await(k.path(k.storage().Name), true)
}

// serve gives the kind its real versions.
func (c client) serve(k *kind) error {
	if r := c.send(http.MethodPatch, crdsPath+"/"+k.crd.Name, object{"spec": object{"versions": k.crd.Spec.Versions}}); !r.ok() {
		return fmt.Errorf("changing %s: %s", k.crd.Name, r.body)
	}
	for _, version := range k.crd.Spec.Versions {
		if version.Served {
			return c.await(k.path(version.Name), false)
		}
	}
	return nil
}

func (c client) await(path string, lenient bool) error {
	var last response
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		last = c.send(http.MethodGet, path+"?fieldSelector=metadata.name%3Dnone", nil)
		if last.ok() && slices.Contains(last.warnings, lenientWarning) == lenient {
			return nil
		}
	}
	return fmt.Errorf("%s is not served: %s", path, last.body)
}

// each works on several items at once, and ends the test if any fails.
func each[T any](t *testing.T, items []T, work func(T) error) {
	var group sync.WaitGroup
	slots := make(chan struct{}, 16)
	for _, item := range items {
		slots <- struct{}{}
		group.Go(func() {
			if err := work(item); err != nil {
				t.Error(err)
			}
			<-slots
		})
	}
	group.Wait()
	if t.Failed() {
		t.FailNow()
	}
}
