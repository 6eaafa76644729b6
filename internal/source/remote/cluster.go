package remote

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/crd2x/crd2x/internal/diag"
)

// Cluster reads from one API server.
type Cluster struct {
	client *http.Client
	base   string
	limits Limits
}

// Page is one answer of the server. Name stands for it in positions.
type Page struct {
	Name string
	Data []byte
}

// Connect finds a cluster as kubectl does, except that it never falls back on localhost:8080. It sends nothing yet.
func Connect(context string, limits Limits) (*Cluster, *Error) {
	config, fault := restConfig(context)
	if fault != nil {
		return nil, fault
	}
	base, _, err := rest.DefaultServerUrlFor(config)
	if err != nil {
		return nil, badKubeconfig(err)
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, badKubeconfig(err)
	}
	// The transport adds the credentials to every request, so a redirect could take them anywhere.
	client := &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return &Cluster{client, strings.TrimSuffix(base.String(), "/"), limits}, nil
}

func restConfig(context string) (*rest.Config, *Error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.MigrationRules, rules.WarnIfAllMissing = nil, false // these write a file and a log line
	kubeconfig, err := rules.Load()
	if err != nil {
		return nil, badKubeconfig(err)
	}
	if clientcmdapi.IsConfigEmpty(kubeconfig) {
		if config, err := rest.InClusterConfig(); err == nil && context == "" {
			return config, nil
		}
		return nil, &Error{Cause: "there is no kubeconfig", Remedy: "set KUBECONFIG, or put one at ~/.kube/config"}
	}
	names := slices.Sorted(maps.Keys(kubeconfig.Contexts))
	choice := "choose one with --context: " + strings.Join(names, ", ")
	context = cmp.Or(context, kubeconfig.CurrentContext)
	switch {
	case context == "":
		return nil, &Error{Cause: "the kubeconfig has no current context", Remedy: choice}
	case kubeconfig.Contexts[context] == nil:
		return nil, &Error{Cause: fmt.Sprintf("the kubeconfig has no context %q", context), Remedy: diag.DidYouMean(context, names, choice)}
	}
	if cluster := kubeconfig.Clusters[kubeconfig.Contexts[context].Cluster]; cluster == nil || cluster.Server == "" {
		return nil, badKubeconfig(errors.New("the context " + context + " names no server"))
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*kubeconfig, context, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, badKubeconfig(err)
	}
	return config, nil
}

func badKubeconfig(err error) *Error {
	return &Error{Cause: "the kubeconfig is not usable: " + err.Error(), Remedy: "correct it, so that kubectl works with it"}
}

// getJSON fetches a path and decodes the answer. It also returns the whole body, since into may have only some of its
// fields.
func getJSON[T any](c *Cluster, path string, into *T) ([]byte, *Error) {
	data, fault := getWithRetries(c.client, c.base+path, c.limits)
	if fault == nil && json.Unmarshal(data, into) != nil {
		fault = &Error{Cause: "the answer is not the JSON of an API server", Remedy: "check the server in the kubeconfig"}
	}
	if fault == nil {
		return data, nil
	}
	fault.Cause = Name(c.base+path) + ": " + fault.Cause
	if fault.message != "" && fault.message != http.StatusText(fault.status) {
		fault.Cause += ": " + fault.message
	}
	switch fault.status {
	case http.StatusTooManyRequests, http.StatusGone, http.StatusServiceUnavailable:
		fault.Remedy = "try again when the server is less busy"
	case http.StatusUnauthorized:
		fault.Remedy = "log in again, so that kubectl works with this context"
	case http.StatusForbidden:
		fault.Remedy = "ask for the right to read it; --cluster-groups reads a group's OpenAPI, which needs no right to list CRDs"
	}
	return nil, fault
}

// CRDs lists the CustomResourceDefinitions. If the continue token expires, it starts again, so that all pages show the
// same state of the cluster.
func (c *Cluster) CRDs() ([]Page, *Error) {
	const maxRestarts = 3
	for restarts := 0; ; restarts++ {
		pages, fault := c.listCRDs()
		if fault == nil || fault.status != http.StatusGone || restarts == maxRestarts {
			return pages, fault
		}
	}
}

// listCRDs asks for a few at a time, since one can be a megabyte.
func (c *Cluster) listCRDs() ([]Page, *Error) {
	const path, maxPages = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", 1000
	var pages []Page
	for query := (url.Values{"limit": {"40"}}); len(pages) < maxPages; {
		var list struct{ Metadata struct{ Continue string } }
		data, fault := getJSON(c, path+"?"+query.Encode(), &list)
		if fault != nil {
			return nil, fault
		}
		pages = append(pages, Page{fmt.Sprintf("<cluster>/crds/%d", len(pages)+1), data})
		if list.Metadata.Continue == "" {
			return pages, nil
		}
		query.Set("continue", list.Metadata.Continue)
	}
	return nil, &Error{Cause: "its list of CRDs does not end", Remedy: "check the server in the kubeconfig"}
}

// OpenAPI fetches the documents of groups, each given as apps or apps/v1. The core group is core.
func (c *Cluster) OpenAPI(groups []string) ([]Page, *Error) {
	var index struct{ Paths map[string]struct{} }
	if _, fault := getJSON(c, "/openapi/v3", &index); fault != nil {
		return nil, fault
	}
	served := map[string][]string{}
	for path := range index.Paths {
		parts := strings.Split(path, "/")
		if parts[0] == "api" {
			parts = append([]string{"apis", "core"}, parts[1:]...)
		}
		if len(parts) == 3 && parts[0] == "apis" {
			served[parts[1]], served[parts[1]+"/"+parts[2]] = append(served[parts[1]], path), []string{path}
		}
	}
	var paths []string
	for _, group := range groups {
		if served[group] == nil {
			names := slices.Sorted(maps.Keys(served))
			return nil, &Error{Cause: fmt.Sprintf("it serves no group %q", group), Remedy: diag.DidYouMean(group, names, "`kubectl api-versions` lists them; the core group is core")}
		}
		paths = append(paths, served[group]...)
	}
	slices.Sort(paths)
	var pages []Page
	for _, path := range slices.Compact(paths) {
		data, fault := getJSON(c, "/openapi/v3/"+path, &struct{}{})
		if fault != nil {
			return nil, fault
		}
		pages = append(pages, Page{"<cluster>/openapi/v3/" + path, data})
	}
	return pages, nil
}
