// Package words splits, joins and inflects the words of identifiers.
// Generated names are built from its rules and tables, so changing a result renames users' types.
package words

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Split cuts a name at punctuation and changes of case: "podIPs_v2" gives pod, IPs, v2.
func Split(name string) []string {
	var words []string
	runes := []rune(name)
	start := 0
	flush := func(end, next int) {
		if end > start {
			words = append(words, string(runes[start:end]))
		}
		start = next
	}
	for i, r := range runes {
		switch {
		case !isWordRune(r):
			flush(i, i+1)
		case i > start && startsWord(runes, i):
			flush(i, i)
		}
	}
	flush(len(runes), len(runes))
	return words
}

// isWordRune keeps to letters and digits that Go, TypeScript and Python all allow in identifiers.
func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lo) && unicode.Is(scripts, r)
}

// scripts are long-established blocks, so that names do not depend on the Unicode version of a compiler.
var scripts = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0xb5, Hi: 0xb5, Stride: 1},     // micro sign
	{Lo: 0xc0, Hi: 0x17e, Stride: 1},    // Latin
	{Lo: 0x386, Hi: 0x3ce, Stride: 1},   // Greek
	{Lo: 0x400, Hi: 0x4ff, Stride: 1},   // Cyrillic
	{Lo: 0x5d0, Hi: 0x5ea, Stride: 1},   // Hebrew
	{Lo: 0x621, Hi: 0x64a, Stride: 1},   // Arabic
	{Lo: 0x3041, Hi: 0x30fa, Stride: 1}, // kana
	{Lo: 0x4e00, Hi: 0x9fa5, Stride: 1}, // Han
	{Lo: 0xac00, Hi: 0xd7a3, Stride: 1}, // Hangul
}}

func startsWord(runes []rune, i int) bool {
	if !unicode.IsUpper(runes[i]) {
		return false
	}
	if !unicode.IsUpper(runes[i-1]) {
		return true
	}
	// In a run of capitals the last one starts a word (TLSConfig), unless only a plural or version follows (IPs, IPv6).
	rest := runes[i+1:]
	if len(rest) == 0 || !unicode.IsLower(rest[0]) {
		return false
	}
	return (rest[0] != 's' && rest[0] != 'v') || len(rest) > 1 && unicode.IsLower(rest[1])
}

// Title capitalises one word, and spells initialisms as Go does: "tls" gives TLS, "urls" gives URLs.
func Title(word string) string {
	lower := strings.ToLower(word)
	if spelt, ok := initialisms[lower]; ok {
		return spelt
	}
	if stem, plural := strings.CutSuffix(lower, "s"); plural && initialisms[stem] != "" {
		return initialisms[stem] + "s"
	}
	first, size := utf8.DecodeRuneInString(word)
	if size == 0 || first == 'µ' { // its capital looks like a Latin M
		return word
	}
	return string(unicode.ToUpper(first)) + word[size:]
}

// Pascal joins a name's words with capitals. The result may be empty, or start with a digit.
func Pascal(name string) string {
	var joined strings.Builder
	for _, word := range Split(name) {
		joined.WriteString(Title(word))
	}
	return joined.String()
}

// Identifier makes a name an identifier that starts with a capital. One that already is comes back unchanged.
func Identifier(name string) string {
	if !startsUpper(name) || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !isWordRune(r) }) {
		name = Pascal(name)
	}
	if !startsUpper(name) {
		return "X" + name
	}
	return name
}

func startsUpper(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// Spelt is like Pascal, but says punctuation in words, to tell apart names that Pascal makes equal: "a-b" gives ADashB.
func Spelt(name string) string { return Pascal(SayPunctuation(name)) }

// SayPunctuation puts a word in place of each mark: "a-b" gives "a Dash b".
func SayPunctuation(name string) string {
	var spaced strings.Builder
	for _, r := range name {
		if word, ok := punctuation[r]; ok {
			spaced.WriteString(" " + word + " ")
		} else {
			spaced.WriteRune(r)
		}
	}
	return spaced.String()
}

var punctuation = map[rune]string{
	' ': "Space", '!': "Not", '"': "Quote", '#': "Hash", '$': "Dollar", '%': "Percent", '&': "And", '\'': "Apostrophe",
	'(': "LeftParen", ')': "RightParen", '*': "Star", '+': "Plus", ',': "Comma", '-': "Dash", '.': "Dot", '/': "Slash",
	':': "Colon", ';': "Semicolon", '<': "Less", '=': "Equal", '>': "Greater", '?': "Question", '@': "At", '[': "LeftBracket",
	'\\': "Backslash", ']': "RightBracket", '^': "Caret", '_': "Underscore", '`': "Backtick", '{': "LeftBrace", '|': "Pipe",
	'}': "RightBrace", '~': "Tilde",
}

var initialisms = func() map[string]string {
	byLower := map[string]string{}
	for word := range strings.FieldsSeq(`
		ACL ACME AD ADFS AKS ALPN AMI AMQP AMQPS API APIServer ARN ASCII AWS BGP CA CDN CEL CephFS CIDR CIFS CNI CORS CPU CRD CRL CSI CSR
		CSS CSV DB DHCP DNS DNS01 EBS EC2 ECR ECS EFS EKS EOF FC FIPS FQDN FS FTP FTPS GC GCE GCP GCS GID GKE GlusterFS GPG GPU GRPC GUID
		HDFS HMAC HPA HTML HTTP HTTP01 HTTP2 HTTPS IAM ICMP ID IO IOPS IP IPAM IPv4 IPv6 ISCSI JKS JMX JSON JVM JWK JWKS JWT K8s KMS LB
		LDAP LDAPS MNS MQTT MTLS MTU NAT NATS NFS NTP OAuth OAuth2 OBS OCI OCSP OIDC OS OSS OTLP OVS PDB PEM PID PKCS12 PKI PV PVC QoS QPS
		RAM RBAC RBD RDS RFC2136 RPC RPS RSA SAML SAN SASL SCM SCTP SD SDK SE SES SHA SigV4 SLA SLO SMS SMTP SNI SNMP SNS SOPS SQL SQS SSH
		SSL SSO StorageOS STS TCP TLS TPP TPS TSDB TSIG TTL UDP UI UID URI URL UTF8 UUID VCS VLAN VM VPC VPN VSphere WAF WSS XDS XFS XML
		XMPP XSRF XSS YAML ZFS`) {
		byLower[strings.ToLower(word)] = word
	}
	return byLower
}()
