package crd

import (
	"strings"
	"testing"
)

func TestMisspeltFormat(t *testing.T) {
	for want, formats := range map[string]string{
		"":          "md5 mask map ssh sns ulid uid uuid7 urn iri data name path host gmail cidrv4 int64 k8s-name datetime e-mail isbn-10 ipv6 -",
		"email":     "emial emails Email",
		"hostname":  "hostnme",
		"date-time": "dateTime date_time datatime",
		"uuid":      "UUID uudi",
		"uuid4":     "uuidv4",
		"uri":       "url URI",
	} {
		for format := range strings.FieldsSeq(formats) {
			if got := misspeltFormat(format); got != want {
				t.Errorf("%s is taken for %q, want %q", format, got, want)
			}
		}
	}
}
