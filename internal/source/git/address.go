package git

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/crd2x/crd2x/internal/source/remote"
)

const (
	schemePrefix = "git+"
	transports   = "https:ssh:file"
	addressHelp  = "write git+https://HOST/org/repo.git//config/crd?ref=v1.2.0; git+ssh:// and git+file:// also work"
)

// Address is a path at a ref of a repository, as in git+https://HOST/org/repo.git//config/crd?ref=v1.2.0.
type Address struct {
	// Path leads from the top of the repository, which is ".". It may be a glob.
	Path string
	// Ref is "" for the default branch.
	Ref string
	// repository is what git is given. It may hold credentials.
	repository string
}

// IsAddress reports whether an input is meant as an Address.
func IsAddress(input string) bool {
	return strings.HasPrefix(input, schemePrefix) && remote.IsURL(input)
}

// ParseAddress reads an input. Its errors quote nothing that could be a password.
func ParseAddress(input string) (Address, *remote.Error) {
	scheme, rest, _ := strings.Cut(strings.TrimPrefix(input, schemePrefix), "://")
	rest, ref, hasRef := strings.Cut(rest, "?ref=")
	location, below, _ := strings.Cut(rest, "//")
	a := Address{Path: path.Clean(strings.ReplaceAll(below, `\`, "/")), Ref: ref, repository: scheme + "://" + location}
	parsed, err := url.Parse(a.repository)
	fault := &remote.Error{Remedy: addressHelp}
	switch {
	case !slices.Contains(strings.Split(transports, ":"), scheme):
		fault.Cause = fmt.Sprintf("git is not run over %s", scheme)
	case err != nil || strings.ContainsAny(location, "?#") || strings.ContainsFunc(input, unicode.IsControl) ||
		scheme != "file" && (parsed.Host == "" || strings.Contains(parsed.EscapedPath(), "@") || parsed.Path == "" && strings.Contains(below, "@")):
		fault.Cause = "the repository's address is not valid"
		fault.Remedy += "; percent-encode / ? # and @ in a password"
	case strings.HasPrefix(parsed.Host, "-") || scheme == "ssh" && strings.HasPrefix(parsed.User.Username(), "-"):
		fault.Cause = "a host or user does not start with a dash"
	case strings.Contains(below, "#") || strings.Contains(below, "?") && strings.Contains(below, "=") || strings.ContainsAny(ref, "&#"):
		fault.Cause = "only ?ref= may follow the path"
	case hasRef && !isRefName(ref):
		fault.Cause = "what follows ?ref= is no branch, tag or commit id"
	case path.IsAbs(a.Path) || strings.HasPrefix(a.Path+"/", "../"):
		fault.Cause = "the path leads out of the repository"
	default:
		return a, nil
	}
	return Address{}, fault
}

// isRefName refuses what git would take for an option, a pattern or a refspec.
func isRefName(ref string) bool {
	return ref != "" && !strings.HasPrefix(ref, "-") && !strings.HasPrefix(ref, "+") && !strings.ContainsAny(ref, ` :~^?*[\`) && !strings.Contains(ref, "..")
}

// Name spells a path of the repository as an input, without credentials.
func (a Address) Name(below string) string {
	name := schemePrefix + remote.Name(a.repository)
	below = cmp.Or(below, ".")
	if below != "." {
		name += "//" + below
	}
	if a.Ref != "" {
		name += "?ref=" + a.Ref
	}
	return name
}

// Reaches reports whether a search for the address's path comes to a file or folder, or passes through it.
func (a Address) Reaches(name string) bool {
	for pattern := a.Path; pattern != "."; pattern = path.Dir(pattern) {
		if doublestar.MatchUnvalidated(pattern, name) && (pattern == a.Path || path.Ext(name) == "") {
			return true
		}
	}
	return Overlap(a.Path, name) || doublestar.MatchUnvalidated(a.Path+"/**", name)
}

// isCommit reports whether the ref is a full commit id, of SHA-1 or SHA-256.
func (a Address) isCommit() bool { return (len(a.Ref) == 40 || len(a.Ref) == 64) && isHex(a.Ref) }

func isHex(text string) bool { return strings.Trim(text, "0123456789abcdefABCDEF") == "" }

// hideCredentials takes the user and password out of what git or a server said.
func (a Address) hideCredentials(text string) string {
	parsed, err := url.Parse(a.repository)
	if err != nil || parsed.User == nil {
		return text
	}
	_, written, _ := strings.Cut(a.repository[:strings.LastIndex(a.repository, "@")], "://")
	password, _ := parsed.User.Password()
	text = strings.NewReplacer(written+"@", "", parsed.User.Username()+"@", "").Replace(text)
	if parsed.Scheme == "https" { // a token may stand in the user's place
		password = cmp.Or(password, parsed.User.Username())
	}
	if password == "" {
		return text
	}
	return strings.ReplaceAll(text, password, "***")
}
