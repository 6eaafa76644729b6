package client

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"k8s.io/gengo/v2/namer"
	gengotypes "k8s.io/gengo/v2/types"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/words"
)

// nameSet holds the names that are taken in one scope.
type nameSet map[string]bool

func newNameSet(taken ...string) nameSet {
	set := nameSet{}
	for _, name := range taken {
		set[name] = true
	}
	return set
}

// claim takes a name, with the suffix added as often as it needs to be free.
func (s nameSet) claim(name, suffix string) string { return s.claimAll(name, suffix, "%") }

// claimAll is like claim, but takes several names at once: each pattern with the name in place of its percent sign.
func (s nameSet) claimAll(name, suffix string, patterns ...string) string {
	for slices.ContainsFunc(patterns, func(pattern string) bool { return s[strings.Replace(pattern, "%", name, 1)] }) {
		name += suffix
	}
	for _, pattern := range patterns {
		s[strings.Replace(pattern, "%", name, 1)] = true
	}
	return name
}

// stemPatterns are the generated names that can clash between two kinds. For example, both Search and SearchIndex would
// declare SearchIndexInformer.
var stemPatterns = []string{
	"%Interface", "%Lister", "New%Lister", "%NamespaceLister", "%Informer", "%IndexInformer", "Typed%Informer", "New%Informer",
	"NewFiltered%Informer", "NewTyped%Informer", "NewTypedFiltered%Informer", "To%IndexInformer", "ToTyped%Informer",
	"%HandlerFuncs", "%DetailedHandlerFuncs", "%Indexers", "Deleted%",
}

// typedPackageNames are the imports and functions of a package of typed clients.
var typedPackageNames = strings.Fields("context errors http time metav1 types watch gentype rest apply scheme schema init main c namespace withDefaults")

func (a *api) nameKinds(v *version) {
	stems, plurals, private := newNameSet(v.GoName+"Interface"), newNameSet("RESTClient", "Fake", "List"), newNameSet(typedPackageNames...)
	// Shorter names go first, so that a new kind with a longer one renames nothing.
	kinds := slices.SortedStableFunc(slices.Values(v.Kinds), func(k, l *kind) int { return len(k.named.Name) - len(l.named.Name) })
	for _, k := range kinds {
		k.Stem = stems.claimAll(k.named.Name, "Kind", stemPatterns...)
		if k.Stem != k.named.Name {
			a.diags.Add(diag.Warnf(k.pos, "the client, lister and informer of %s would share a name with another's, so their names start with %s", k.Name, k.Stem).
				Fix("use those names, or leave out one of the kinds").As("client-name-clash"))
		}
		if plural, ok := a.PluralExceptions[k.Name]; ok {
			k.Plural = upperFirst(plural)
		}
		k.Plural = plurals.claim(k.Plural, "Kind")
		private["new"+k.Plural] = true
	}
	for _, k := range kinds {
		k.ClientType = lowerFirst(k.Plural)
		if !token.IsIdentifier(k.ClientType) || types.Universe.Lookup(k.ClientType) != nil {
			k.ClientType += "Client"
		}
		k.ClientType = private.claim(k.ClientType, "Client")
	}
}

// guessedPlural is the plural that client-gen makes of a type's name.
func guessedPlural(name string) string {
	return namer.NewPublicPluralNamer(nil).Name(&gengotypes.Type{Name: gengotypes.Name{Name: name}})
}

// spellPlural gives a declared plural the capitals of its kind: HTTPRoute and httproutes make HTTPRoutes.
func spellPlural(kind, plural string) string {
	shared := 0
	for shared < min(len(kind), len(plural)) && kind[shared] < utf8.RuneSelf && strings.EqualFold(kind[shared:shared+1], plural[shared:shared+1]) {
		shared++
	}
	return words.Identifier(upperFirst(kind[:shared] + plural[shared:]))
}

func upperFirst(name string) string { return mapFirst(name, unicode.ToUpper) }

// lowerFirst lowers one letter only, as client-gen does: hand-written expansions know HTTPRoutes as hTTPRoutes.
func lowerFirst(name string) string { return mapFirst(name, unicode.ToLower) }

func mapFirst(name string, change func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(name)
	if size == 0 {
		return name
	}
	return string(change(first)) + name[size:]
}

// buildSuffixes are the ends of file names that the go command gives a meaning.
var buildSuffixes = newNameSet(strings.Fields(`test aix android darwin dragonfly freebsd hurd illumos ios js linux nacl netbsd openbsd plan9
	solaris wasip1 windows zos 386 amd64 amd64p32 arm armbe arm64 arm64be loong64 mips mipsle mips64 mips64le mips64p32 mips64p32le ppc ppc64
	ppc64le riscv riscv64 s390 s390x sparc sparc64 wasm`)...)

// fileName is the name of the Go file for a type. A kind named Test or Linux must not make fake_test.go or fake_linux.go.
func fileName(name string) string {
	name = strings.ToLower(name)
	if last := strings.LastIndexByte(name, '_'); last >= 0 && buildSuffixes[name[last+1:]] {
		name += "_type"
	}
	return schema.SafeSegment(name)
}
