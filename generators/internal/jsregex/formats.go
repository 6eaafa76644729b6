package jsregex

import "strings"

const (
	hex       = "[0-9A-Fa-f]"
	shortName = "[a-z0-9](?:[a-z0-9-]*[a-z0-9])?"
)

func uuid(third, fourth string) string {
	return "^" + hex + "{8}-?" + hex + "{4}-?" + third + "-?" + fourth + "-?" + hex + "{12}$"
}

var formatPatterns = map[string]string{
	"bsonobjectid": "^" + hex + "{24}$",
	"byte":         `^[A-Za-z0-9+/\r\n]*(?:=[=\r\n]*)?$`,
	"cidr":         `^[0-9A-Fa-f.:]+/\d+$`,
	"email":        "@",
	"hexcolor":     "^#?(?:" + hex + "{3}){1,2}$",
	"hostname":     `^[^ /:@]+$`,
	"k8slongname":  "^" + shortName + `(?:\.` + shortName + ")*$",
	"k8sshortname": "^" + shortName + "$",
	"mac":          "^[0-9A-Fa-f.:-]{12,}$",
	"uri":          `^(?:/|\*$|[A-Za-z][A-Za-z0-9+.-]*:)`,
	"uuid":         uuid(hex+"{4}", hex+"{4}"),
	"uuid3":        uuid("3"+hex+"{3}", hex+"{4}"),
	"uuid4":        uuid("4"+hex+"{3}", "[89ABab]"+hex+"{3}"),
	"uuid5":        uuid("5"+hex+"{3}", "[89ABab]"+hex+"{3}"),
}

// ForFormat returns a pattern for a string format that JavaScript's validators lack, or read more strictly than the
// API server does. It passes all that the server accepts, and may pass more. It is "" for other formats.
func ForFormat(format string) string { return formatPatterns[strings.ReplaceAll(format, "-", "")] }
