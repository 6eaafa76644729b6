package words

import "strings"

// Singular gives the singular of one word, keeping its case. A word that is no plural comes back unchanged.
func Singular(word string) string {
	lower := strings.ToLower(word)
	if singular, ok := irregular[lower]; ok {
		return word[:1] + singular[1:]
	}
	if stem, ok := strings.CutSuffix(lower, "s"); ok && initialisms[lower] == "" && initialisms[stem] != "" {
		return word[:len(word)-1]
	}
	if !strings.HasSuffix(word, "s") || len(word) < 3 || initialisms[lower] != "" || invariant[lower] {
		return word
	}
	for _, rule := range endings {
		if strings.HasSuffix(word, rule.plural) && len(word) > len(rule.plural) {
			return strings.TrimSuffix(word, rule.plural) + rule.singular
		}
	}
	return word
}

// endings are tried in order.
var endings = []struct{ plural, singular string }{
	{"ss", "ss"}, {"us", "us"}, {"sis", "sis"},
	{"sses", "ss"}, {"shes", "sh"}, {"ches", "ch"}, {"xes", "x"}, {"zzes", "zz"}, {"ies", "y"}, {"s", ""},
}

var irregular = map[string]string{
	"aliases": "alias", "analyses": "analysis", "axes": "axis", "buses": "bus", "caches": "cache", "children": "child",
	"cookies": "cookie", "criteria": "criterion", "halves": "half", "indices": "index", "leaves": "leaf", "matrices": "matrix",
	"menus": "menu", "movies": "movie", "people": "person", "prometheuses": "prometheus", "schemata": "schema",
	"shelves": "shelf", "skus": "sku", "statuses": "status", "ties": "tie", "vertices": "vertex",
}

var invariant = map[string]bool{
	"alias": true, "always": true, "analytics": true, "atlas": true, "axis": true, "canvas": true, "centos": true, "chaos": true,
	"devops": true, "gitops": true, "has": true, "jenkins": true, "kerberos": true, "kubernetes": true, "lens": true, "macos": true,
	"mesos": true, "nacos": true, "news": true, "postgres": true, "rados": true, "redis": true, "series": true, "species": true,
	"talos": true, "thanos": true, "this": true,
}
