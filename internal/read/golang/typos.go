package golang

import (
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/diag"
)

// otherTools are markers of other tools that could be mistaken for typos of known ones. An entry also covers the
// markers that start with it and a colon.
var otherTools = strings.Fields(`kubebuilder:scaffold kubebuilder:docs-gen kubebuilder:controller kubebuilder:informers
	k8s:minItems k8s:maxLength k8s:minLength k8s:maxBytes k8s:item k8s:beta k8s:eachVal k8s:eachKey k8s:unique k8s:mapType resource crd2x:ignore crd2x:schema crd2x:crd`)

func (l linter) checkSpelling(marker Marker) {
	name := marker.Name()
	// A plus sign with a space after it starts an item of a list.
	if name == "" || slices.ContainsFunc(otherTools, func(other string) bool { return strings.HasPrefix(name+":", other+":") }) {
		return
	}
	pos := l.program.Pos(marker.Pos)
	prefix, _, _ := strings.Cut(name, ":")
	switch nearest := nearestMarker(name, l.knownNames()); {
	case nearest == name:
		l.diags.Add(diag.Warnf(pos, "+%s is not understood as written", name).Fix("%s", l.spellingRemedy(marker, name)).As("marker-syntax"))
	case nearest != "":
		l.diags.Add(diag.Warnf(pos, "unknown marker +%s", name).Fix("%s", l.spellingRemedy(marker, nearest)).As("marker-typo"))
	case prefix == "kubebuilder" || prefix == "genclient" || strings.HasPrefix(name, "k8s:deepcopy-gen:") || strings.HasPrefix(name, "crd2x:conversion"):
		remedy := "remove it, or look it up among controller-gen's markers"
		if likeliest := likeliestMarker(name, l.knownNames()); likeliest != "" {
			remedy = "did you mean +" + likeliest + "?"
		}
		l.diags.Add(diag.Warnf(pos, "unknown marker +%s", name).Fix("%s", remedy).As("unknown-marker"))
	}
}

// flagTags are the tags of code-generator that count by being there, whatever follows them.
var flagTags = strings.Fields("genclient:nonNamespaced genclient:noStatus genclient:noVerbs genclient:readonly")

// opposites has the marker to suggest when a user writes, for example, +optional=false.
var opposites = map[string]string{
	"kubebuilder:validation:Required": "kubebuilder:validation:Optional", "kubebuilder:validation:Optional": "kubebuilder:validation:Required",
	"required": "optional", "optional": "required", "k8s:required": "k8s:optional", "k8s:optional": "k8s:required",
}

// spellingRemedy says how to write a marker that was meant as a known one, and keeps the meaning of what follows its name.
func (l linter) spellingRemedy(marker Marker, known string) string {
	name := marker.Name()
	if strings.Count(name, ":") > strings.Count(known, ":") {
		name = name[:strings.LastIndex(name, ":")]
	}
	rest := marker.Text[1+len(name):]
	argument := strings.TrimLeft(rest, ":= ")
	definitions := l.program.collector.AllDefinitions()
	definition := definitions[slices.IndexFunc(definitions, func(d *markers.Definition) bool { return d.Name == known })]
	isFlag := definition.Empty() || slices.Contains(flagTags, known)
	switch {
	case isFlag && argument == "false" && opposites[known] != "":
		return "did you mean +" + opposites[known] + "?"
	case isFlag && argument == "false":
		return "remove it: +" + known + " takes no argument, and holds wherever it stands"
	case isFlag && name == known:
		return "write +" + known + " alone on its line, as it takes no argument"
	case !isFlag && definition.AnonymousField() && strings.HasPrefix(rest, ":") && argument != "" && !strings.Contains(rest, "="):
		return "did you mean +" + known + "=" + argument + "?"
	case marker.Name() == known && definition.AnonymousField():
		return "write its argument right after an equals sign"
	case name == known:
		return "write its arguments as in +" + known + ":name=value,other=value"
	}
	return "did you mean +" + known + "?"
}

func (n *normalizer) knownNames() []string {
	if n.names == nil {
		for _, definition := range n.program.collector.AllDefinitions() {
			n.names = append(n.names, definition.Name)
		}
		n.names = slices.Compact(slices.Sorted(slices.Values(n.names)))
	}
	return n.names
}

// nearestMarker finds a known marker that differs from name by a typo in one word, or returns "". Allowing only one
// word keeps other tools' markers from matching. The name may end in the marker's first argument, as
// kubebuilder:Resource:scope does.
func nearestMarker(name string, known []string) string {
	words := strings.Split(name, ":")
	for _, words := range [][]string{words, words[:len(words)-1]} {
		for i, word := range words {
			var fitting []string
			for _, candidate := range known {
				if others := strings.Split(candidate, ":"); len(others) == len(words) && slices.Equal(others[:i], words[:i]) && slices.Equal(others[i+1:], words[i+1:]) {
					fitting = append(fitting, others[i])
				}
			}
			if nearest := diag.Nearest(word, fitting); nearest != "" && (len(word) > 5 || strings.EqualFold(word, nearest) || i > 1 || i == 1 && words[0] == "kubebuilder") {
				return strings.Join(slices.Concat(words[:i], []string{nearest}, words[i+1:]), ":")
			}
		}
		if len(words) < 3 {
			break
		}
	}
	return ""
}

// likeliestMarker finds the shortest known marker that ends in the same word, as for kubebuilder:validation:Default.
func likeliestMarker(name string, known []string) string {
	lastWord := func(name string) string { return name[strings.LastIndex(name, ":")+1:] }
	best := ""
	for _, candidate := range known {
		if strings.EqualFold(lastWord(candidate), lastWord(name)) && (best == "" || strings.HasPrefix(candidate, "kubebuilder:") && (!strings.HasPrefix(best, "kubebuilder:") || len(candidate) < len(best))) {
			best = candidate
		}
	}
	return best
}
