package naming

// keyTable numbers keys from 0, in the order in which they first come. Most keys are repeats, and many hold whole
// descriptions, so it reuses their buffers.
type keyTable struct {
	numbers map[string]int
	spare   [][]byte
}

// newKey returns an empty buffer. Several may be in use at once.
func (t *keyTable) newKey() []byte {
	if len(t.spare) == 0 {
		return nil
	}
	last := len(t.spare) - 1
	key := t.spare[last]
	t.spare = t.spare[:last]
	return key[:0]
}

// number takes the key's buffer back.
func (t *keyTable) number(key []byte) int {
	t.spare = append(t.spare, key)
	number, ok := t.numbers[string(key)]
	if !ok {
		if t.numbers == nil {
			t.numbers = map[string]int{}
		}
		number = len(t.numbers)
		t.numbers[string(key)] = number
	}
	return number
}
