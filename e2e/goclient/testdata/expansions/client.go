package v1

type HTTPProxyExpansion interface {
	Home() string
}

func (c *hTTPProxies) Home() string { return c.GetNamespace() }
