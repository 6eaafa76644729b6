package kubeyaml

import (
	"bytes"
	"errors"
	"strconv"

	"go.yaml.in/yaml/v2"
)

// valuesInPiece is about how much the encoder is given at once. It keeps a record of every key and value until it is
// done, which for a whole CRD can take forty times the memory of the text.
const valuesInPiece = 200

// pieces are runs of a mapping's entries. In the mapping, one entry stands in for each: "WORD: index".
type pieces struct {
	word string
	size int
	runs []yaml.MapSlice
	// scratch takes the text of one run after another.
	scratch bytes.Buffer
}

// appendInPieces appends the text that the encoder would give for the whole object, which it takes apart.
// word must not occur in the object.
func appendInPieces(out []byte, object yaml.MapSlice, word string, size int) ([]byte, error) {
	p := pieces{word: word, size: size}
	rest, _ := p.cut(object)
	text, err := yaml.Marshal(rest)
	if err != nil {
		return nil, err
	}
	return p.fill(out, text)
}

// cut takes the large runs of entries out of value. It returns what is left, and how many values that has.
func (p *pieces) cut(value any) (rest any, count int) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			var n int
			value[i], n = p.cut(item)
			count += n
		}
	case yaml.MapSlice:
		var standIns yaml.MapSlice
		start := 0
		for i := range value {
			var n int
			value[i].Value, n = p.cut(value[i].Value)
			count += n
			if count >= p.size {
				standIns = append(standIns, yaml.MapItem{Key: p.word, Value: len(p.runs)})
				p.runs, start, count = append(p.runs, value[start:i+1]), i+1, 0
			}
		}
		if standIns != nil {
			return append(standIns, value[start:]...), count + len(standIns)
		}
	}
	return value, count + 1
}

// fill appends text to out, with each stand-in replaced by its run.
func (p *pieces) fill(out, text []byte) ([]byte, error) {
	for {
		before, after, found := bytes.Cut(text, []byte(p.word+": "))
		out = append(out, before...)
		if !found {
			return out, nil
		}
		number, after, _ := bytes.Cut(after, []byte("\n"))
		index, err := strconv.Atoi(string(number))
		if err != nil {
			return nil, err
		}
		column := len(out) - len(bytes.TrimRight(out, " -:")) // only indentation and indicators stand before a key
		run, err := p.encodeAt(p.runs[index], column)
		if err != nil {
			return nil, err
		}
		if out, err = p.fill(out, run); err != nil {
			return nil, err
		}
		text = after
	}
}

// encodeAt encodes entries whose keys stand at a column, which decides where long lines fold. The text starts with
// the first key.
func (p *pieces) encodeAt(run yaml.MapSlice, column int) ([]byte, error) {
	const indent = 2
	edge := yaml.MapItem{Key: p.word, Value: "edge"}
	nested := append(append(yaml.MapSlice{edge}, run...), edge)
	for range column / indent {
		nested = yaml.MapSlice{{Key: "a", Value: nested}}
	}
	p.scratch.Reset()
	encoder := yaml.NewEncoder(&p.scratch)
	if err := errors.Join(encoder.Encode(nested), encoder.Close()); err != nil {
		return nil, err
	}
	line := []byte(p.word + ": edge\n")
	_, text, _ := bytes.Cut(p.scratch.Bytes(), line)
	return bytes.Clone(text[column : len(text)-column-len(line)]), nil
}
