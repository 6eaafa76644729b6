// Package evolution holds the verdicts of `crd2x diff` to a real API server, on CRDs that are changed at random.
package evolution

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"strconv"
	"testing"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/crd2x/crd2x/e2e/internal/apiserver"
	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// change is an entry of `crd2x diff --format json`.
type change struct {
	Rule    string   `json:"rule"`
	Verdict string   `json:"verdict"`
	Group   string   `json:"group"`
	Path    string   `json:"path"`
	Message string   `json:"message"`
	Hurts   []string `json:"hurts"`
	Also    []struct {
		Group string `json:"group"`
	} `json:"also"`
	Example object `json:"example"`
	Update  object `json:"update"`
	// ThroughStatus says that the status of the example must be written to the subresource.
	ThroughStatus bool `json:"throughStatus"`

	probe *probe
	// needsNewerServer means that only a number's format refuses the example. Kubernetes checks those from 1.36 on.
	needsNewerServer bool
}

func (c *change) String() string {
	return fmt.Sprintf("\n %s %s %s: %s", c.Verdict, c.Rule, c.Path, c.Message)
}

// TestVerdictsHoldOnTheServer takes another seed, and more rounds of all edits, from CRD2X_EVOLUTION=SEED,ROUNDS.
func TestVerdictsHoldOnTheServer(t *testing.T) {
	t.Parallel()
	seed, rounds := uint64(1), 2
	if setting := os.Getenv("CRD2X_EVOLUTION"); setting != "" {
		_, err := fmt.Sscanf(setting, "%d,%d", &seed, &rounds)
		harness.Must(t, err)
	}
	sources := loadSubjects(t)
	counts := tally{}
	// A server slows down with each CRD, so a long run takes several.
	const roundsPerServer = 2
	for first := 0; first < rounds; first += roundsPerServer {
		t.Run(fmt.Sprint("round ", first), func(t *testing.T) {
			var trials []*trial
			for number := first * editCount; number < min(first+roundsPerServer, rounds)*editCount; number++ {
				trials = append(trials, newTrial(t, generator{rand.New(rand.NewPCG(seed, uint64(number)))}, number, sources))
			}
			for _, tr := range run(t, trials) {
				counts.add(t, tr)
			}
		})
	}
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%6d %s", counts[label], label)
	}
	counts.requireShare(t, 90, "trials", editCount*rounds)
	counts.requireShare(t, 20, "trials judged safe", counts["trials"])
	counts.requireShare(t, 90, "safe trials with a write at the changed place", counts["trials judged safe"])
	counts.requireShare(t, 20, "trials with an example", counts["trials"])
	counts.requireShare(t, 80, "trials with an example that fail when called safe", counts["trials with an example"])
}

// newTrial draws until both CRDs are valid, and the old one takes objects that reach the changed place.
func newTrial(t *testing.T, g generator, number int, sources [][]object) *trial {
	for range 2000 {
		tr := g.randomTrial(number, sources)
		if tr == nil || !isInstallable(tr.new) || !isInstallable(tr.old) {
			continue
		}
		for _, version := range versions(tr.old) {
			if version["served"] == true {
				tr.probes = append(tr.probes, g.probes(tr, version)...)
			}
		}
		if tr.old == nil || len(tr.probes) > 2 && slices.ContainsFunc(tr.probes, func(p *probe) bool { return reaches(p.last(), tr.path) }) {
			return tr
		}
	}
	t.Fatalf("the edit of trial %d fits no schema", number)
	return nil
}

// run returns the trials whose CRDs the server takes, with crd2x's verdicts and the server's answers.
func run(t *testing.T, trials []*trial) []*trial {
	client := apiserver.Start(t).Connect(t)
	trials = slices.DeleteFunc(trials, func(tr *trial) bool { return !user{client, tr}.install() })
	diff(t, trials)
	apiserver.Each(t, trials, func(tr *trial) error { return user{client, tr}.observe() })
	minor, err := strconv.Atoi(text(parseObject(string(client.Send(http.MethodGet, "/version", nil).Body))["minor"]))
	harness.Must(t, err)
	for _, tr := range trials {
		for _, c := range tr.changes {
			c.needsNewerServer = minor < 36 && c.probe != nil && !c.probe.isRefusedOrPruned() && failsOnlyNumberFormat(tr.new, c.probe)
		}
	}
	return trials
}

// diff runs crd2x once for all trials, and gives each its changes.
func diff(t *testing.T, trials []*trial) {
	dir, byGroup := t.TempDir(), map[string]*trial{}
	for _, tr := range trials {
		byGroup[tr.group] = tr
		for folder, crd := range map[string]object{"old": tr.old, "new": tr.new} {
			if crd != nil {
				harness.Write(t, dir, folder+"/"+tr.group+".json", harness.JSONOf(crd))
			}
		}
	}
	command := harness.Command(dir, harness.Binary(t), "diff", "./new", "--against", "./old", "--format", "json")
	var stderr bytes.Buffer
	command.Stderr = &stderr
	out, err := command.Output()
	if command.ProcessState.ExitCode() != 1 {
		t.Fatalf("crd2x diff should find breaking changes: %v\n%s%s", err, out, &stderr)
	}
	var report struct {
		Changes []*change `json:"changes"`
	}
	harness.Must(t, json.Unmarshal(out, &report))
	for _, c := range report.Changes {
		for _, other := range c.Also {
			if other.Group != c.Group {
				byGroup[other.Group].changes = append(byGroup[other.Group].changes, &change{Rule: c.Rule, Verdict: c.Verdict, Message: c.Message, Hurts: c.Hurts})
			}
		}
		if c.Example != nil {
			c.probe = &probe{object: c.Example, update: c.Update, skipsStatus: !c.ThroughStatus}
		}
		byGroup[c.Group].changes = append(byGroup[c.Group].changes, c)
	}
}

// isSafe leaves aside what hurts only generated code, which must not hide a wrong verdict on objects.
func isSafe(changes []*change) bool {
	return !slices.ContainsFunc(changes, func(c *change) bool { return c.Verdict != "safe" && !slices.Equal(c.Hurts, []string{"code"}) })
}

// faults lists where the server contradicts the changes.
func (tr *trial) faults(changes []*change) []string {
	var faults []string
	if isSafe(changes) {
		for _, what := range tr.broken {
			faults = append(faults, "judged safe, but this fails: "+what)
		}
		if i := slices.IndexFunc(tr.probes, (*probe).broke); i >= 0 {
			faults = append(faults, "judged safe, but a write no longer does the same\n "+tr.probes[i].String())
		}
	}
	for _, c := range changes {
		switch p := c.probe; {
		case p == nil:
		case c.Verdict != "breaking":
			faults = append(faults, "an example comes with the verdict "+c.Verdict)
		case !p.worked():
			faults = append(faults, "the old CRD does not store an example as it is\n "+p.String())
		case !p.isRefusedOrPruned() && !c.needsNewerServer:
			faults = append(faults, "the new CRD stores an example as it is\n "+p.String())
		}
	}
	return faults
}

type tally map[string]int

func (counts tally) count(label string, happened bool) {
	if happened {
		counts[label]++
	}
}

func (counts tally) requireShare(t *testing.T, percent int, label string, whole int) {
	if counts[label]*100 < percent*whole {
		t.Errorf("there are only %d %s, which is less than %d%% of %d", counts[label], label, percent, whole)
	}
}

// add reports a trial's faults, counts what it tried, and checks that wrong verdicts would have been noticed.
func (counts tally) add(t *testing.T, tr *trial) {
	faults := tr.faults(tr.changes)
	for _, fault := range faults {
		t.Errorf("%s\n %s%s", fault, tr, tr.changes)
	}
	counts["faults"] += len(faults)
	counts["trials"]++
	counts["writes screened"] += tr.screened
	reached := tr.old == nil
	for _, p := range tr.probes {
		atPlace := p.worked() && reaches(p.last(), tr.path)
		reached = reached || atPlace
		counts["writes sent"]++
		counts.count("writes sent that the old CRD took", p.worked())
		counts.count("writes sent that reached the changed place", atPlace)
		if !p.isRefusedOrPruned() && len(tr.faults([]*change{{Verdict: "breaking", probe: p}})) == 0 {
			t.Errorf("a harmless write passes as an example\n %s", p)
		}
	}
	hasExample := false
	for _, c := range tr.changes {
		counts["changes "+c.Verdict]++
		if p := c.probe; p != nil {
			hasExample = true
			counts["examples"]++
			counts.count("examples confirmed", p.worked() && p.isRefusedOrPruned())
			counts.count("examples that need a newer server", c.needsNewerServer)
			counts.count("examples that are updates", p.update != nil)
		}
	}
	safe, failsWhenSafe := isSafe(tr.changes), len(tr.faults([]*change{{Verdict: "safe"}})) > 0
	counts.count("trials judged safe", safe)
	counts.count("safe trials with a write at the changed place", safe && reached)
	counts.count("trials with an example", hasExample)
	counts.count("trials with an example that fail when called safe", hasExample && failsWhenSafe)
}
