package witness

// A budget counts steps and not time, so that a search has the same result on every machine. A step is the validation
// of one value, without its members.
type budget struct{ steps int }

func (b *budget) spent() bool { return b.steps <= 0 }

const (
	searchSteps = 20_000
	// repairSteps is the most that one repair may take, so that a hopeless one leaves some for the others.
	repairSteps      = 2_500
	validInBothSteps = 400
	shrinkSteps      = 30_000
	// ruleSteps is the cost of running the CEL rules of one place, and wholeSteps that of validating a whole manifest.
	ruleSteps  = 3
	wholeSteps = 50
	// memberSteps is added to the budget for each member of a long list or map, once for each level above it.
	memberSteps = 4

	// maxAttempts is how many values are wrapped in a manifest. maxProofs is how many examples are compared, in the
	// hope of one that shows this change and no other.
	maxAttempts  = 24
	maxProofs    = 3
	randomValues = 400

	maxMembers    = 20_000
	longestString = 1_200_000
)
