package jsregex

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestTranslate(t *testing.T) {
	for pattern, want := range map[string]string{
		`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z]{1,3})*$`: "",
		`^[\w\-./]+(?:\d|\p{Lu})\b\x60\/$`:               "",
		`^(?i)(am|pm)$`:                                  `^(?:[Aa][Mm]|[Pp][Mm])$`,
		`\A[[:alpha:]]+\z`:                               `^[A-Za-z]+$`,
		`^(?P<row>[A-Z])\-\d{2,}$`:                       `^[A-Z]-[0-9]{2,}$`,
		`^[\pL\d_]\PN$`:                                  `^[\p{L}0-9_][^\p{N}]$`,
		`^https?://.+\s`:                                 `^https?://[^\n]+[\t\n\f\r ]`,
		`(?s)a.{,2}]`:                                    `a[\s\S]\{,2\}\]`,
		`(?m)^a$`:                                        `(?:^|\n)a(?:$|\n)`,
		`\Q1+1\E`:                                        `1\+1`,
	} {
		if want == "" {
			want = pattern
		}
		if got, err := Translate(pattern); got != want || err != nil {
			t.Errorf("%s gives %s, %v; want %s", pattern, got, err, want)
		}
	}
	for _, pattern := range []string{`(?=a)`, `(a`, `(?m)a$\nb`} {
		if got, err := Translate(pattern); err == nil {
			t.Errorf("%s gives %s, want an error", pattern, got)
		}
	}
	for format, pattern := range formatPatterns {
		if got, _ := Translate(pattern); got != pattern {
			t.Errorf("the pattern of %s is not portable", format)
		}
	}
}

var (
	pieces = strings.Fields(`a b k K s - / _ 1 é 😀 . . ^ $ * + ? *? | | ( ) (a) (a|b) (?:ab) () (?i) (?s) (?m) (?U) (?i:k) (?P<n>a) [ ] [^ [a-k] [^a] []a] [a-]
		[\w-a] [a-k-s] [\d-] [\s] [^\S] [[:alpha:]] [[:^digit:]] [\pL1] [^\pL] [[] [\^] [&&] [😀-😎] { } {2} {1,} {0,2} {,2} {01} \d \D \w \W \s \S \b \A \z \pL \PL
		\p{Lu} \p{Greek} \p{^Ll} \- \_ \/ \. \\ \] \n \r \v \a \0 \141 \x61 \x{e9} \x{2028} \x{d800} [\x{d800}-\x{e000}] [^\x00-\x{10ffff}] \Q.\E`)
	letters = []rune("aabkKs-/_1.]{}^\\ \n\n\r\v\t\u00a0\u2028éλ\u212a\u017f😀")
)

// compare prints, for each literal, a digit per text: whether it matches.
const compare = `
const { literals, texts } = JSON.parse(require("fs").readFileSync(0, "utf8"));
for (const literal of literals) {
  try {
    const regex = eval(literal);
    console.log(texts.map((text) => Number(regex.test(text))).join(""));
  } catch (error) {
    console.log(JSON.stringify(error.message));
  }
}`

func TestNodeAndGoMatchAlike(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var input struct {
		Literals []string `json:"literals"`
		Texts    []string `json:"texts"`
	}
	for i := range 200 {
		text := make([]rune, i%5)
		for j := range text {
			text[j] = letters[random.IntN(len(letters))]
		}
		input.Texts = append(input.Texts, string(text))
	}
	matches := func(pattern string) string {
		re, digits := regexp.MustCompile(pattern), bytes.Repeat([]byte("0"), len(input.Texts))
		for i, text := range input.Texts {
			if re.MatchString(text) {
				digits[i] = '1'
			}
		}
		return string(digits)
	}
	var patterns []string
	for len(patterns) < 4000 {
		pattern := ""
		for range 1 + random.IntN(5) {
			pattern += pieces[random.IntN(len(pieces))]
		}
		if translated, err := Translate(pattern); err == nil {
			patterns, input.Literals = append(patterns, pattern), append(input.Literals, Literal(translated))
			if matches(translated) != matches(pattern) {
				t.Errorf("in Go, %s does not match as %s does", translated, pattern)
			}
		}
	}
	data, _ := json.Marshal(input)
	node := exec.Command("node", "-e", compare)
	node.Stdin = bytes.NewReader(data)
	out, err := node.Output()
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	if err != nil || len(lines) != len(patterns) {
		t.Fatalf("node gave %d lines: %v", len(lines), err)
	}
	for i, got := range lines {
		if got != matches(patterns[i]) {
			t.Errorf("in Node, %s does not match as %s does: %.80s", input.Literals[i], patterns[i], got)
		}
	}
}

func FuzzTranslate(f *testing.F) {
	for _, piece := range pieces {
		f.Add(piece, "a")
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		original, invalid := regexp.Compile(pattern)
		if translated, err := Translate(pattern); err == nil && invalid == nil && regexp.MustCompile(translated).MatchString(text) != original.MatchString(text) {
			t.Errorf("%s and %s differ on %q", pattern, translated, text)
		}
	})
}
