package witness

// A budget counts steps and not time, so that every machine gives up at the same value. A step is the judging of one
// value, without its members.
type budget struct{ steps int }

func (b *budget) spent() bool { return b.steps <= 0 }

const (
	searchSteps = 20_000
	// repairSteps is the most that one repair may take, so that a hopeless one leaves some for the others.
	repairSteps = 2_500
	suitSteps   = 400
	shrinkSteps = 30_000
	// ruleSteps is the price of running the rules of one place, and wholeSteps that of a verdict on a manifest.
	ruleSteps  = 3
	wholeSteps = 50
	// memberSteps are granted for each member of a long list or map, and each of its ancestors.
	memberSteps = 4

	// maxAttempts is how many values are wrapped in a manifest, and maxProofs how many proofs are compared to find one
	// that no other change refuses.
	maxAttempts  = 24
	maxProofs    = 3
	randomValues = 400

	maxMembers    = 20_000
	longestString = 1_200_000
)
