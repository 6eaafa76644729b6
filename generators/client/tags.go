package client

import (
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

// allVerbs are the standard methods of a client, as the tags name them.
var allVerbs = strings.Fields("create update updateStatus delete deleteCollection get list watch patch apply applyStatus")

// methodVerbs are those that +genclient:method takes.
var methodVerbs = strings.Fields("get list create update patch apply")

var pathSegments = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._/-]*$`)

// readTags applies the +genclient:* tags of a type to its kind.
func (r *goReader) readTags(k *kind, p *goapi.Root, s *goapi.Named) {
	only := r.verbsOf(s, "genclient:onlyVerbs")
	if s.Markers.Has("genclient:readonly") {
		only = append(only, "get", "list", "watch")
	}
	skipped := r.verbsOf(s, "genclient:skipVerbs")
	k.verbs = filter(allVerbs, func(verb string) bool {
		return (len(only) == 0 || slices.Contains(only, verb)) && !slices.Contains(skipped, verb)
	})
	k.noVerbs = s.Markers.Has("genclient:noVerbs")
	k.hasStatus = k.hasStatus && !s.Markers.Has("genclient:noStatus")
	k.Namespaced = k.Namespaced && !s.Markers.Has("genclient:nonNamespaced")

	for _, text := range s.Markers["genclient:method"] {
		m, err := r.parseMethod(text, p, s)
		if err == nil && slices.ContainsFunc(k.Methods, func(other *method) bool { return other.Name == m.Name }) {
			err = fmt.Errorf("%s is declared twice", m.Name)
		}
		if err != nil {
			r.diags.Add(diag.Errorf(s.Pos, "+genclient:method=%s: %v", text, err).
				Fix("write +genclient:method=NAME,verb=VERB, and where needed ,subresource=PATH ,input=TYPE ,result=TYPE").As("genclient-method"))
		} else if !k.noVerbs {
			k.Methods = append(k.Methods, m)
		}
	}
}

func (r *goReader) verbsOf(s *goapi.Named, tag string) []string {
	if !s.Markers.Has(tag) {
		return nil
	}
	verbs := strings.Split(strings.ReplaceAll(s.Markers.Get(tag), " ", ""), ",")
	for _, verb := range verbs {
		if !slices.Contains(allVerbs, verb) {
			r.diags.Add(diag.Warnf(s.Pos, "+%s names %q, which is no verb and has no effect", tag, verb).
				Fix("%s", diag.DidYouMean(verb, allVerbs, "use some of "+strings.Join(allVerbs, ", "))).As("genclient-unknown-verb"))
		}
	}
	return verbs
}

func (r *goReader) parseMethod(text string, p *goapi.Root, s *goapi.Named) (*method, error) {
	parts := strings.Split(text, ",")
	if !token.IsIdentifier(parts[0]) || !token.IsExported(parts[0]) {
		return nil, fmt.Errorf("%q is no name of an exported method", parts[0])
	}
	values := map[string]string{"verb": "", "subresource": "", "input": "", "result": ""}
	for _, part := range parts[1:] {
		key, value, _ := strings.Cut(strings.ReplaceAll(part, " ", ""), "=")
		if _, known := values[key]; !known || value == "" {
			return nil, fmt.Errorf("%q is not one of verb, subresource, input and result with a value", part)
		}
		values[key] = value
	}
	m := &method{Name: parts[0], Verb: values["verb"], Subresource: values["subresource"]}
	hasBody := m.Verb == "create" || m.Verb == "update" || m.Verb == "apply"
	switch {
	case !slices.Contains(methodVerbs, m.Verb):
		return nil, fmt.Errorf("the verb must be one of %s", strings.Join(methodVerbs, ", "))
	case m.Subresource != "" && !pathSegments.MatchString(m.Subresource):
		return nil, fmt.Errorf("%q is no subresource", m.Subresource)
	case values["input"] != "" && !hasBody:
		return nil, fmt.Errorf("a %s request takes no input", m.Verb)
	}
	var err error
	if hasBody {
		if m.Input, err = r.typeByName(p, values["input"], s.Name, ""); err != nil {
			return nil, err
		}
	}
	suffix := ""
	if m.Verb == "list" {
		suffix = "List"
	}
	m.Result, err = r.typeByName(p, values["result"], s.Name, suffix)
	return m, err
}
