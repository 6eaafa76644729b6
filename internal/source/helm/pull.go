package helm

import (
	"errors"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/source/cache"
	"github.com/crd2x/crd2x/internal/source/remote"
)

// IsAddress reports whether an input is a chart in a registry.
func IsAddress(input string) bool { return strings.HasPrefix(input, "oci://") }

var pinned = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(@sha256:[0-9a-f]{64}|:v?\d+\.\d+\.\d+([-+_][\w.+-]+)?)$`)
})

// Pull fetches a packed chart with the user's logins. One that is pinned by a digest or an exact version is fetched only once.
func Pull(address string, limits remote.Limits) ([]byte, *remote.Error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.User != nil || strings.ContainsAny(address, "?#") {
		return nil, &remote.Error{Cause: "it is not the address of a chart", Remedy: "write oci://HOST/PATH:VERSION, and log in with `helm registry login`"}
	}
	isPinned := pinned().MatchString(parsed.Path)
	if data, ok := cache.Load(address); ok {
		return data, nil
	}
	data, err := inTempDir(func(dir string) ([]byte, error) {
		_, err := run(dir, nil, limits.Time, "pull", address, "--destination", dir)
		if host := parsed.Hostname(); err != nil && strings.Contains(err.Error(), "HTTP response to HTTPS") && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
			_, err = run(dir, nil, limits.Time, "pull", address, "--destination", dir, "--plain-http")
		}
		if err != nil {
			return nil, err
		}
		entries, _ := os.ReadDir(dir)
		if len(entries) != 1 {
			return nil, errors.New("helm pull left no chart")
		}
		return os.ReadFile(filepath.Join(dir, entries[0].Name()))
	})
	switch {
	case errors.Is(err, ErrMissing):
		return nil, &remote.Error{Cause: err.Error(), Remedy: InstallRemedy}
	case err != nil:
		return nil, &remote.Error{Cause: err.Error(), Remedy: "check the address and the network; for a private registry, run `helm registry login`"}
	case int64(len(data)) > limits.Size:
		return nil, remote.SizeError(limits.Size)
	}
	if isPinned {
		cache.Store(address, data)
	}
	return data, nil
}
