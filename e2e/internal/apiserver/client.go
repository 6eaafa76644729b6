package apiserver

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"sync"
	"testing"

	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// Client sends objects as they are, with no limit to its rate and no retries.
type Client struct {
	t    *testing.T
	host string
	http *http.Client
}

// Response is the server's answer. Its Code is 0 if there was none.
type Response struct {
	Code     int
	Body     []byte
	Warnings []string
}

// OK reports whether the request succeeded.
func (r Response) OK() bool { return r.Code/100 == 2 }

// Connect makes a Client.
func (s *Server) Connect(t *testing.T) Client {
	transport, err := rest.HTTPClientFor(s.Config)
	harness.Must(t, err)
	return Client{t, s.Config.Host, transport}
}

// Send makes one request with a JSON body. A patch is a merge patch.
func (c Client) Send(method, path string, body any) Response {
	data, err := json.Marshal(body)
	if err != nil {
		return Response{Body: []byte(err.Error())}
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.host+path, bytes.NewReader(data))
	if err != nil {
		return Response{Body: []byte(err.Error())}
	}
	request.Header.Set("Content-Type", "application/json")
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/merge-patch+json")
	}
	reply, err := c.http.Do(request)
	if err != nil {
		return Response{Body: []byte(err.Error())}
	}
	defer func() { _ = reply.Body.Close() }()
	r := Response{Code: reply.StatusCode}
	if r.Body, err = io.ReadAll(reply.Body); err != nil {
		return Response{Body: []byte(err.Error())}
	}
	warnings, _ := utilnet.ParseWarningHeaders(reply.Header.Values("Warning"))
	for _, warning := range warnings {
		r.Warnings = append(r.Warnings, warning.Text)
	}
	return r
}

// CRDs is the address of the server's CRDs.
const CRDs = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"

// Each works on several items at once, and ends the test if any fails.
func Each[T any](t *testing.T, items []T, work func(T) error) {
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
