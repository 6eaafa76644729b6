package words

import "testing"

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		f     func(string) string
		pairs map[string]string
	}{
		{Pascal, map[string]string{"podIPs": "PodIPs", "tls_config": "TLSConfig", "HTTPRoute": "HTTPRoute", "ipv6Url": "IPv6URL", "useIPv4": "UseIPv4", "s3-bucket": "S3Bucket", "nats": "NATS", "oss": "OSS", "µm": "µm", "*": ""}},
		{Identifier, map[string]string{"Vm": "Vm", "Old_Name": "Old_Name", "odd-kind": "OddKind", "2fa": "X2fa", "名前": "X名前", "": "X"}},
		{Spelt, map[string]string{"a-b": "ADashB", "<=": "LessEqual", "plain": "Plain"}},
		{Singular, map[string]string{
			"policies": "policy", "addresses": "address", "matches": "match", "caches": "cache", "Statuses": "Status", "prefixes": "prefix", "URIs": "URI",
			"cpus": "cpu", "tls": "tls", "status": "status", "ingress": "ingress", "series": "series", "analysis": "analysis", "env": "env", "releases": "release",
			"nats": "nats", "oss": "oss", "hdfs": "hdfs", "rds": "rds", "nacos": "nacos",
		}},
	} {
		for in, want := range c.pairs {
			if got := c.f(in); got != want {
				t.Errorf("%q gave %q, want %q", in, got, want)
			}
		}
	}
}
