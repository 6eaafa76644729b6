package example

// The budget counts work and not time, so that every machine gives up at the same value. One unit of effort is about
// the work of checking one keyword.
const (
	maxEffort = 80_000
	// reserve is for validating the result after the search has stopped. Once it is spent, values are marked unchecked.
	reserve = maxEffort / 4
	// searchEffort is the most that one search may spend, so that a hopeless one leaves some for the others.
	searchEffort = maxEffort / 3
	// holderEffort is the price of building an object, list or map, and so bounds how many an example has.
	holderEffort = 20
	// partEffort is the price of asking the server's code, and ruleEffort that of starting a rule.
	partEffort = 2
	ruleEffort = 4
	// maxRuleCost stops a rule, in CEL's units. It is a twentieth of what the server allows.
	maxRuleCost = 50_000
	// fieldsPerWeight is how many fields of an object make reading one of them cost as much again.
	fieldsPerWeight = 4
)

// What one unit of effort buys.
const (
	bytesPerEffort        = 32
	ruleCostPerEffort     = 2
	instructionsPerEffort = 8
	// A step of a match is one instruction of a pattern on one byte.
	matchStepsPerEffort  = 100
	sampleStepsPerEffort = 16
)

// afford pays for work that is yet to be done, unless that would use up the reserve.
func (b *builder) afford(price int) bool {
	if price > b.effort+reserve {
		return false
	}
	b.effort -= price
	return true
}
