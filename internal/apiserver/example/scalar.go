package example

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/words"
)

// scalar picks the first candidate that passes, or a later one for a later item of a list.
func (b *builder) scalar(at place) *node {
	var best *node
	skip := at.ordinal
	// Try the likely values first. One usually passes, which saves parsing the rules and patterns.
	for _, thorough := range []bool{false, true} {
		var candidates []model.Value
		if thorough {
			candidates = b.candidates(at, at.shape.clues())
		} else if skip == 0 || b.effort <= 0 {
			candidates = likely(at)
		}
		for _, v := range candidates {
			n := b.literal(at, v)
			if best == nil || n.faults < best.faults || n.faults == 0 {
				best = n
			}
			if n.faults == 0 {
				skip--
			}
			if skip < 0 || b.effort <= 0 {
				return best
			}
		}
	}
	return best
}

func (b *builder) literal(at place, v model.Value) *node {
	return b.judge(&node{place: at, literal: v, value: decode(v)})
}

// likely lists the values that the schema gives, and then those that suit the field's name.
func likely(at place) []model.Value {
	s := at.shape
	values := []model.Value{s.example(), s.Default}
	if at.field != nil {
		values = append(values, at.field.Default)
	}
	for _, v := range s.enum[:min(len(s.enum), 2*maxItems)] {
		values = append(values, v.Value)
	}
	// An empty string shows nothing, so it comes last.
	values = slices.DeleteFunc(values, func(v model.Value) bool { return v == "" || v == model.Null || v == `""` })
	if len(s.enum) > 0 {
		return append(values, s.enum[0].Value)
	}
	topic := topicOf(at.topic)
	switch s.Kind {
	case model.Boolean:
		return append(values, "false", "true") // a flag such as paused or insecure is safer off
	case model.Integer, model.Number, model.IntOrString:
		if topic == "port" {
			values = append(values, "8080")
		}
		return append(values, "1")
	case model.String:
		if at.key == "apiVersion" {
			topic = at.key
		}
		return append(values, texts(formatSamples[strings.ReplaceAll(s.format, "-", "")], topicSamples[topic], "example")...)
	}
	return append(values, "{}")
}

// topicOf is the last word of a field's name.
func topicOf(name string) string {
	parts := words.Split(name)
	if len(parts) == 0 {
		return ""
	}
	return strings.ToLower(words.Singular(parts[len(parts)-1]))
}

// candidates lists, without repeats, every value that is worth trying at a place.
func (b *builder) candidates(at place, clues clues) []model.Value {
	values, kind := slices.Concat(likely(at), clues.values), at.shape.Kind
	if len(at.shape.enum) > 0 && !at.shape.openEnum {
		return lists.Distinct(append(values, `""`))
	}
	if kind == model.Integer || kind == model.Number || kind == model.IntOrString {
		values = append(values, numbers(at, clues)...)
	}
	if kind == model.String || kind == model.IntOrString || kind == model.Any {
		values = append(append(values, b.strings(at, clues)...), `""`)
	}
	b.effort -= len(values) / 2
	return lists.Distinct(values)
}

func numbers(at place, clues clues) []model.Value {
	near := slices.Concat(clues.numbers, at.shape.clues().numbers, []float64{1, 10, 100})
	var all []float64
	for i, n := range near {
		all = append(all, n, math.Floor(n)+1, math.Ceil(n)-1, -n)
		if i > 0 {
			all = append(all, (n+near[i-1])/2)
		}
	}
	for _, c := range at.shape.constraints {
		step := number(c.MultipleOf)
		if step == 0 {
			step = 1
		}
		for i := range at.ordinal + 2 {
			all = append(all, (math.Ceil(number(c.Minimum)/step)+float64(i))*step, (math.Floor(number(c.Maximum)/step)-float64(i))*step)
		}
	}
	var values []model.Value
	for _, n := range append(all, float64(at.ordinal+1)) {
		if n == 0 {
			values = append(values, "0") // never -0
		} else if !math.IsInf(n, 0) && !math.IsNaN(n) {
			values = append(values, model.Value(strconv.FormatFloat(n, 'f', -1, 64)))
		}
	}
	return values
}

func (b *builder) strings(at place, clues clues) []model.Value {
	var all []string
	for i := range at.ordinal {
		all = append(all, "example-"+strconv.Itoa(i+2))
	}
	for _, format := range clues.formats {
		all = append(all, formatSamples[strings.ReplaceAll(format, "-", "")])
	}
	for _, text := range clues.texts { // a rule may test for the whole, the start or the end
		all = append(all, text, text+"example", "example"+text)
	}
	all = append(all, commonSamples...)
	least, most := 1, longestString
	for _, c := range at.shape.constraints {
		least, most = max(least, count(c.MinLength, 0)), min(most, count(c.MaxLength, most))
	}
	for _, expression := range lists.Distinct(slices.Concat(at.shape.clues().patterns, clues.patterns, []string{`^[a-z]*$`})) {
		for variant := 0; variant < at.ordinal+3 && b.effort > 0; variant++ {
			all = append(all, b.sample(sampling{expression, least, most, variant}))
		}
	}
	for _, n := range clues.numbers { // a rule may test the size
		if n < 100 {
			all = append(all, strings.Repeat("a", max(int(n), 0)), strings.Repeat("a", max(int(n), 0)+1))
		}
	}
	return texts(all...)
}

func number(v model.Value) float64 {
	n, _ := strconv.ParseFloat(string(v), 64)
	return n
}

// texts makes values of the strings that are not empty.
func texts(all ...string) []model.Value {
	var values []model.Value
	for _, text := range all {
		if text != "" {
			values = append(values, schema.StringValue(text))
		}
	}
	return values
}

// formatSamples has a value for each format that the server checks, by its name without dashes.
var formatSamples = map[string]string{
	"bsonobjectid": "507f1f77bcf86cd799439011", "byte": "ZXhhbXBsZQ==", "cidr": "192.0.2.0/24", "creditcard": "4111111111111111",
	"date": "2030-01-01", "datetime": "2030-01-01T00:00:00Z", "duration": "30s", "email": "user@example.com", "hexcolor": "#336699",
	"hostname": "example.com", "ipv4": "192.0.2.1", "ipv6": "2001:db8::1", "isbn": "0000000000", "isbn10": "0000000000",
	"isbn13": "9780000000002", "mac": "00:00:5e:00:53:01", "rgbcolor": "rgb(51,102,153)", "ssn": "000-00-0000", "uri": "https://example.com",
	"uuid": "00000000-0000-4000-8000-000000000000", "uuid3": "00000000-0000-3000-8000-000000000000",
	"uuid4": "00000000-0000-4000-8000-000000000000", "uuid5": "00000000-0000-5000-8000-000000000000",
}

// topicSamples has values by the last word of a field's name.
var topicSamples = map[string]string{
	"address": "192.0.2.1", "apiVersion": "example.com/v1", "cidr": "192.0.2.0/24", "cpu": "500m", "domain": "example.com", "duration": "1h",
	"email": "user@example.com", "endpoint": "https://example.com", "group": "example.com", "host": "example.com", "hostname": "example.com",
	"image": "example.com/app:1.0", "interval": "1m", "ip": "192.0.2.1", "kind": "Example", "label": "value", "annotation": "value", "memory": "1Gi",
	"namespace": "default", "path": "/example", "period": "1m", "port": "http", "protocol": "TCP", "schedule": "0 * * * *", "timeout": "30s",
	"uri": "https://example.com", "url": "https://example.com", "version": "1.0.0",
}

// commonSamples read better than a string that is made from a pattern, and fit most patterns and rules.
var commonSamples = []string{
	"Example", "example.com", "example.com/example", "https://example.com", "oci://example.com/example", "/example", "30s", "1h", "1", "1Gi", "50%",
	"1.0.0", "v1.0.0", "192.0.2.1", "192.0.2.0/24", "2001:db8::1", "2001:db8::/32", "user@example.com", "example.com:443", "EXAMPLE", "other",
}
