package v1

import "k8s.io/apimachinery/pkg/labels"

type HTTPProxyListerExpansion interface {
	Count() int
}

type HTTPProxyNamespaceListerExpansion interface{}

func (l *hTTPProxyLister) Count() int {
	all, _ := l.List(labels.Everything())
	return len(all)
}
