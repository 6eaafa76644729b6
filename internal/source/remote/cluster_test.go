package remote

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

type answer struct {
	code                    int
	retryAfter, media, body string
}

// The refusals are those of kube-apiserver 1.34, but for a shorter wait and shorter messages.
func TestCRDsAfterRefusals(t *testing.T) {
	const json = "application/json"
	busy := answer{429, "0", "text/plain; charset=utf-8", "Too many requests, please try again later.\n"}
	expired := answer{410, "", json, `{"kind":"Status","apiVersion":"v1","metadata":{"continue":"rest"},"status":"Failure",` +
		`"message":"The provided continue parameter is too old to display a consistent list result.","reason":"Expired","code":410}`}
	forbidden := answer{403, "", json, `{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure",` +
		`"message":"customresourcedefinitions.apiextensions.k8s.io is forbidden: User \"none\" cannot list","reason":"Forbidden","code":403}`}
	first, last := answer{200, "", json, `{"metadata":{"continue":"next"}}`}, answer{200, "", json, `{"metadata":{}}`}
	for name, c := range map[string]struct {
		// answers are given in a circle. asked has + for a request that continues a list, and . for one that starts it.
		answers      []answer
		asked, fault string
	}{
		"busy for a while": {[]answer{busy, first, busy, last}, "..++", ""},
		"always busy":      {[]answer{busy}, "...........", "429 Too Many Requests: Too many requests, please try again later."},
		"too long a wait":  {[]answer{{429, "3600", busy.media, busy.body}}, ".", "429"},
		"expired once":     {[]answer{first, expired, first, last}, ".+.+", ""},
		"always expired":   {[]answer{first, expired}, ".+.+.+.+", "410 Gone: The provided continue parameter"},
		"forbidden":        {[]answer{forbidden}, ".", `User "none" cannot list`},
	} {
		asked := ""
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			a := c.answers[len(asked)%len(c.answers)]
			asked += map[string]string{"": ".", "next": "+"}[r.URL.Query().Get("continue")]
			w.Header().Set("Content-Type", a.media)
			if a.retryAfter != "" {
				w.Header().Set("Retry-After", a.retryAfter)
			}
			w.WriteHeader(a.code)
			_, _ = io.WriteString(w, a.body)
		}))
		pages, fault := (&Cluster{server.Client(), server.URL, Limits{Time: time.Minute, Size: 1 << 20}}).CRDs()
		server.Close()
		if asked != c.asked || (fault == nil) != (c.fault == "") || fault == nil && len(pages) != 2 || fault != nil && !strings.Contains(fault.Cause, c.fault) {
			t.Errorf("%s: asked %q, and got %d pages and %v", name, asked, len(pages), fault)
		}
	}
}
