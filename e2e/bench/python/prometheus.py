"""Imports one kind, and parses an object of it."""

from gen.monitoring_coreos_com.v1 import Prometheus

SPEC = {
    "replicas": 2,
    "retention": "15d",
    "serviceAccountName": "prometheus",
    "serviceMonitorSelector": {"matchLabels": {"team": "web"}},
    "resources": {"requests": {"cpu": 1, "memory": "2Gi"}},
    "securityContext": {"runAsNonRoot": True, "runAsUser": 1000},
    "alerting": {"alertmanagers": [{"name": "main", "namespace": "monitoring", "port": "web"}]},
    "storage": {"volumeClaimTemplate": {"spec": {"resources": {"requests": {"storage": "40Gi"}}}}},
    "remoteWrite": [{"url": "https://example.com/write", "writeRelabelConfigs": [{"action": "drop", "regex": "go_.*"}]}],
    "containers": [{"name": "proxy", "image": "proxy:1", "ports": [{"containerPort": 8443}]}],
}

prometheus = Prometheus.from_manifest(
    {"apiVersion": "monitoring.coreos.com/v1", "kind": "Prometheus", "metadata": {"name": "main"}, "spec": SPEC}
)
assert prometheus.spec.replicas == 2
