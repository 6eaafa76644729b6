package remote

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/crd2x/crd2x/internal/source/cache"
)

var (
	// A scheme has two letters or more, unlike a Windows drive.
	urlStart = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]+://`)
	secrets  = regexp.MustCompile(`(?s)(://)[^/?#]*@|[?#].*`)
	pin      = regexp.MustCompile(`^sha256=([0-9a-f]{64})$`)
)

// IsURL reports whether an input is an address, of any scheme.
func IsURL(input string) bool { return urlStart.MatchString(input) }

// Name spells an address for messages: without the password and query, which may be secret.
func Name(address string) string { return secrets.ReplaceAllString(address, "$1") }

// Download fetches an https URL. If it ends in #sha256=HEX, the content must have that digest, and is cached.
// A nil transport is the default one.
func Download(transport http.RoundTripper, address string, limits Limits) ([]byte, *Error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, transportError(err, limits)
	}
	if parsed.Scheme != "https" {
		return nil, &Error{Cause: "only https addresses are fetched", Remedy: "use https://, or download the file and name it"}
	}
	want := pin.FindStringSubmatch(strings.ToLower(parsed.Fragment))
	if want == nil && strings.Contains(address, "#") { // a mistyped pin must not pass for none
		return nil, &Error{Cause: "what follows # is no pin", Remedy: "write #sha256= and the 64 hex digits that sha256sum prints, or leave it out"}
	}
	if want != nil {
		if data, ok := cache.Get("sha256:" + want[1]); ok {
			return data, nil
		}
	}
	data, fault := get(&http.Client{Transport: transport, CheckRedirect: checkRedirect}, address, "*/*", limits)
	if fault != nil {
		return nil, fault
	}
	if sum := sha256.Sum256(data); want != nil && hex.EncodeToString(sum[:]) != want[1] {
		return nil, &Error{Cause: fmt.Sprintf("its sha256 is %x, not the pinned %s", sum, want[1]), Remedy: "find out why the content changed before you change the pin"}
	}
	if start := strings.ToLower(strings.TrimSpace(string(data[:min(len(data), 512)]))); strings.HasPrefix(start, "<!doctype html") || strings.HasPrefix(start, "<html") {
		return nil, &Error{Cause: "it is a web page", Remedy: "use the address of the raw file"}
	}
	if want != nil {
		cache.Put(data)
	}
	return data, nil
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	const maxRedirects = 10
	next.Header.Del("Referer") // it would pass a token in the query on to another host
	switch {
	case next.URL.Scheme != "https":
		return &Error{Cause: "it redirects to " + Name(next.URL.String()) + ", which is not https", Remedy: "use an address that stays on https, or download the file and name it"}
	case len(earlier) > maxRedirects:
		return &Error{Cause: fmt.Sprintf("it redirects more than %d times", maxRedirects), Remedy: "check the address"}
	}
	return nil
}
