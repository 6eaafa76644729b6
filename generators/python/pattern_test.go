package python

import "testing"

func TestTranslateKeepsGosMeaning(t *testing.T) {
	for pattern, want := range map[string]string{
		`^[a-z]([-a-z0-9]*[a-z0-9])?$`: `^[a-z]([-a-z0-9]*[a-z0-9])?$`,
		`^(?i)(am|pm)$`:                `^(?i)(am|pm)$`,
		`^[\p{L}\pN]{1,3}$`:            `^[\p{L}\pN]{1,3}$`,
		`\d\W\s\b`:                     `[0-9][^0-9A-Za-z_][\t\n\f\r ](?-u:\b)`,
		`[\w-.\D]`:                     `[0-9A-Za-z_\-.[^0-9]]`,
		`[][a&&b]`:                     `[\]\[a&\&b]`,
		`[+--]`:                        `[+-\-]`,
		`\<a\>`:                        `<a>`,
		`{a}x{,2}`:                     `\{a\}x\{,2\}`,
		`\Qa.b\E`:                      `a\.b`,
		`(?P<1>a)(?P<1>b)`:             `(a)(b)`,
		`[a-\x{dbff}]`:                 `[a-\x{d7ff}]`,
	} {
		if got, err := translate(pattern); got != want || err != nil {
			t.Errorf("translate(%#q) = %#q, %v; want %#q", pattern, got, err, want)
		}
	}
	if _, err := translate(`(?!a)`); err == nil {
		t.Error("a look-ahead was translated, though Go refuses it")
	}
}
