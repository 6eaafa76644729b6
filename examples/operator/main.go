// Command operator runs a Deployment and a Service for each WebApp.
package main

// This builds crd2x from the clone. In a project of your own, use the line in docs/install.md.
//go:generate go run -C ../.. ./cmd/crd2x generate -c examples/operator/crd2x.yaml

import (
	"errors"
	"flag"
	"log/slog"
	"os"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	ctrl "sigs.k8s.io/controller-runtime"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	webv1 "example.com/operator/api/v1"
	"example.com/operator/internal/controller"
)

func main() {
	flag.Parse() // controller-runtime defines --kubeconfig
	ctrl.SetLogger(logr.FromSlogHandler(slog.Default().Handler()))
	if err := run(); err != nil {
		slog.Error("the operator stopped", "error", err)
		os.Exit(1)
	}
}

func run() error {
	scheme := runtime.NewScheme()
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), webv1.AddToScheme(scheme)); err != nil {
		return err
	}
	config, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	manager, err := ctrl.NewManager(config, ctrl.Options{Scheme: scheme, Metrics: metrics.Options{BindAddress: "0"}})
	if err != nil {
		return err
	}
	if err := controller.Register(manager); err != nil {
		return err
	}
	return manager.Start(ctrl.SetupSignalHandler())
}
