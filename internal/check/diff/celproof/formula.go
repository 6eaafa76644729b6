package celproof

// formula is a statement that is true or false, and never an error. Formulas are told apart by their addresses.
type formula struct {
	form form
	// least of the operands must be true for formAtLeast.
	least    int
	operands []*formula
	// collection is the text of the list or map, for formEvery and for an atom that says that it has an item.
	collection string
	// item is that item's name.
	item string
	// instance says for formEvery that the item of a name is as it should be.
	instance func(item string) *formula

	// An atom may have one of these meanings.
	less   *termPair
	test   *stringTest
	same   *textPair
	absent *term
}

// termPair is the two sides of a comparison.
type termPair struct{ left, right *term }

// textPair is the two sides of a comparison, by the texts of their terms.
type textPair struct{ left, right string }

type form int

const (
	formAtom form = iota
	formNot
	formAtLeast
	formEvery
)

func truth(value bool) *formula {
	if value {
		return all()
	}
	return some()
}

func not(f *formula) *formula {
	if f.form == formNot {
		return f.operands[0]
	}
	return &formula{form: formNot, operands: []*formula{f}}
}

// negateUnless returns f if value is true, and otherwise its negation.
func negateUnless(value bool, f *formula) *formula {
	if value {
		return f
	}
	return not(f)
}

func atLeast(least int, operands ...*formula) *formula {
	if least == 1 && len(operands) == 1 {
		return operands[0]
	}
	return &formula{form: formAtLeast, least: least, operands: operands}
}

func all(operands ...*formula) *formula  { return atLeast(len(operands), operands...) }
func some(operands ...*formula) *formula { return atLeast(1, operands...) }
func implies(a, b *formula) *formula     { return some(not(a), b) }
func iff(a, b *formula) *formula         { return all(implies(a, b), implies(b, a)) }
