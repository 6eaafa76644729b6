package fake

func (c *fakeHTTPProxies) Home() string { return "fake " + c.Namespace() }
