// Command versions serves the conversion webhook of Backups.
package main

// This builds crd2x from the clone. In a project of your own, use the line in docs/install.md.
//go:generate go run -C ../.. ./cmd/crd2x generate -c examples/versions/crd2x.yaml

import (
	"errors"
	"flag"
	"log/slog"
	"os"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/webhook"

	opsv1 "example.com/versions/api/v1"
	opsv2 "example.com/versions/api/v2"
)

func main() {
	var options webhook.Options
	flag.StringVar(&options.Host, "host", "", "the address to listen on")
	flag.IntVar(&options.Port, "port", webhook.DefaultPort, "the port to listen on")
	flag.StringVar(&options.CertDir, "cert-dir", "", "the folder with tls.crt and tls.key")
	flag.Parse() // controller-runtime defines --kubeconfig
	ctrl.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))
	if err := run(options); err != nil {
		slog.Error("the webhook stopped", "error", err)
		os.Exit(1)
	}
}

func run(options webhook.Options) error {
	scheme := runtime.NewScheme()
	if err := errors.Join(opsv1.AddToScheme(scheme), opsv2.AddToScheme(scheme)); err != nil {
		return err
	}
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	manager, err := ctrl.NewManager(config, ctrl.Options{Scheme: scheme, WebhookServer: webhook.NewServer(options), Metrics: metrics.Options{BindAddress: "0"}})
	if err != nil {
		return err
	}
	// This finds Hub, ConvertTo and ConvertFrom, and serves them at /convert.
	if err := ctrl.NewWebhookManagedBy(manager, &opsv2.Backup{}).Complete(); err != nil {
		return err
	}
	return manager.Start(ctrl.SetupSignalHandler())
}
