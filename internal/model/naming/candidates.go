package naming

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/words"
)

// longestEnd bounds how many steps of a path go into a name. Past it, words no longer help a reader.
const longestEnd = 12

// candidates yields the names that a use would like, best first, without end.
func (u *use) candidates() iter.Seq[string] {
	return func(yield func(string) bool) {
		var end []*step // from the deepest step up
		for s := u.step; s != nil && len(end) < longestEnd; s = s.parent {
			end = append(end, s)
			if u.canStartWith(s) && !yield(u.root.Name+joinWithoutStutter(u.rootWords, end)) {
				return
			}
		}
		// The path is used up, and may have lost what tells two uses apart to the tidying of its words.
		var spelt string
		for _, s := range slices.Backward(end) {
			spelt += words.Spelt(s.key)
		}
		if !yield(u.root.Name + spelt) {
			return
		}
		for attempt := 0; ; attempt++ {
			sum := sha256.Sum256(fmt.Appendf(nil, "%s %d", u.step.path(), attempt))
			if !yield(fmt.Sprintf("%s%s%X", u.root.Name, strings.Join(u.step.words, ""), sum[:3])) {
				return
			}
		}
	}
}

// respelt tells a use from a sibling that holds the name it wanted, which a longer path could not do:
// rules beside rule gives RuleItem, and foo-bar beside fooBar gives FooDashBar.
func (u *use) respelt(wanted string) string {
	stem, key := strings.TrimSuffix(wanted, strings.Join(u.step.words, "")), u.step.key
	switch {
	case words.Spelt(key) != words.Pascal(key):
		return stem + words.Spelt(key)
	case key != "" && key[0] >= 'A' && key[0] <= 'Z':
		return wanted + "Capitalized"
	case u.step.items:
		return wanted + "Item"
	}
	return wanted
}

// canStartWith reports whether the end of the path that starts at s says enough to be a name.
func (u *use) canStartWith(s *step) bool {
	titles := s.words
	switch {
	case s.depth == 1:
		return true
	case len(titles) == 0 || len(titles) == 1 && structural[titles[0]]:
		return false
	case s.depth == 2 && (s.section == "spec" || s.section == "status"):
		return true // the kind is all the context there is
	case s == u.step && u.isEnum():
		return false // "Mode" of what?
	case s == u.step && len(titles) == 1 && strings.HasSuffix(u.root.Name, titles[0]):
		return false // PrometheusRuleGroupRule, not PrometheusRuleRule
	}
	return !weak[titles[len(titles)-1]] || len(titles) > 1 && !prepositions[titles[len(titles)-1]]
}

// isVague reports whether a use's shortest name, though a noun, leaves a reader asking "of what?".
func (u *use) isVague() bool { return u.known == nil && u.hasVagueName() }

func (u *use) hasVagueName() bool {
	last := strings.Join(u.step.words, "")
	return u.step.depth > 2 && vague[last] && u.name == u.root.Name+last
}

// titlesOf gives the words that a key adds to a name.
func titlesOf(key string, items bool) []string {
	if better, ok := rewordings[rewording{key, items}]; ok {
		key = better
	}
	titles := words.Split(key)
	if len(titles) == 0 {
		titles = words.Split(words.Spelt(key))
	}
	if n := len(titles); items && n > 0 {
		titles[n-1] = words.Singular(titles[n-1])
	}
	for i, word := range titles {
		titles[i] = words.Title(word)
	}
	return titles
}

func (s *step) title() string { return strings.Join(s.words, "") }

// joinWithoutStutter drops the words with which a step repeats the one before it: secret.secretRef gives SecretRef.
// Words that repeat the kind give way to Spec or Status instead: Kafka's status.kafkaNodePools is KafkaStatusNodePool.
// Dropping those would make a name that a sibling kind is likely to want.
func joinWithoutStutter(root []string, end []*step) string {
	var all []string
	for _, s := range slices.Backward(end) {
		next := s.words
		overlap := min(len(all), len(next))
		for overlap > 0 && !slices.EqualFunc(all[len(all)-overlap:], next[:overlap], strings.EqualFold) {
			overlap--
		}
		all = append(all, next[overlap:]...)
	}
	section := end[0].section
	if (section == "spec" || section == "status") && len(all) > len(root) && slices.EqualFunc(all[:len(root)], root, strings.EqualFold) {
		all = append([]string{words.Title(section)}, all[len(root):]...)
	}
	return strings.Join(all, "")
}

type rewording struct {
	key   string
	items bool
}

// rewordings shorten or complete a few keys that nearly every CRD with a pod in it has.
var rewordings = map[rewording]string{
	{"env", true}: "envVar",
	{"requiredDuringSchedulingIgnoredDuringExecution", false}: "required",
	{"requiredDuringSchedulingIgnoredDuringExecution", true}:  "requiredTerm",
	{"preferredDuringSchedulingIgnoredDuringExecution", true}: "preferredTerm",
}

var (
	// structural words would make a nested type pass for the kind's own spec, status, metadata or list.
	structural   = set("Spec Status Metadata List")
	prepositions = set("After As At Before By For From If In Into Of On Then To Unless Until Via When Where With Without Else")
	// weak words name nothing by themselves: verbs, adjectives, prepositions and the emptiest nouns.
	weak = union(prepositions, set(`Add Allow Append Apply Create Delete Deny Disable Drop Enable Exclude Exec Get Ignore Include Insert
		Distribute Keep Merge Prepend Put Read Remove Rename Replace Require Retain Send Set Skip Sleep Unset Update Use Write
		All And Any Not None Or Allowed Current Custom Default Denied Desired Disabled Enabled Exact External Extra Fixed Global
		Inline Internal Local Max Min New Old Optional Other Preferred Previous Remote Required Simple Static
		Data Entry Item Key Name Ref Type Value`))
	vague = set(`Alert Attribute Body Claim Client Config ConfigMap Field File Fraction GRPC Header Headers HTTP Image Info Kind Limit Method
		Namespaces Option Options Parameter Path Percentage Policy Port Preference Request Resource Resources Response Secret Selector
		Server Settings Source Strategy Target TCP Template TLS Topology UDP Validation`)
)

func set(list string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		members[word] = true
	}
	return members
}

func union(a, b map[string]bool) map[string]bool {
	for word := range a {
		b[word] = true
	}
	return b
}
