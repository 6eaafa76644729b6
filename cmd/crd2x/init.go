package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/scaffold"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
)

func initCommand() *cobra.Command {
	var path string
	var remote scaffold.Remote
	command := &cobra.Command{
		Use: "init", Short: "Look at the repository and write a config that fits it", Args: cobra.NoArgs, GroupID: projectGroup,
		Long: `Look at the repository and write a config that fits it.

It reads the Makefile, its scripts and go:generate lines without running them, tries the config in memory,
and says what would change. It never overwrites a config, and contacts no cluster or URL.`,
		Example: "  crd2x init\n  crd2x init -c operator/crd2x.yaml\n  crd2x init --cluster",
		RunE: func(command *cobra.Command, _ []string) error {
			proposal, diags := writeConfig(path, remote)
			if err := printDiagnostics(command, diags, nil); err != nil {
				return err
			}
			printProposal(command, proposal, path)
			return nil
		},
	}
	command.Flags().StringVarP(&path, "config", "c", config.FileName, "the config `FILE`; its folder is the one looked at")
	command.Flags().StringArrayVar(&remote.URLs, "url", nil, "take the API from this `URL`, and not from the repository")
	command.Flags().BoolVar(&remote.Cluster, "cluster", false, "take the API from the cluster that kubectl would use")
	command.Flags().StringVar(&remote.Context, "context", "", "take the API from the cluster of the kubeconfig context `NAME`")
	return command
}

func writeConfig(path string, remote scaffold.Remote) (scaffold.Config, diag.List) {
	if _, err := os.Lstat(path); err == nil {
		return scaffold.Config{}, diag.List{diag.Errorf(diag.File(path), "there is a config already").As("config-exists").Fix("edit it, or move it away to start again")}
	}
	proposal, ok := scaffold.Propose(path, generators.Targets, remote)
	if !ok {
		return proposal, diag.List{diag.Errorf(diag.Pos{}, "found neither Go API types nor CRDs in this folder or below it").As("no-api-found").
			Fix("run it at the top of the repository, once that has an API; for an API elsewhere, pass --cluster or --url URL")}
	}
	file := output.File{Dir: filepath.Dir(path), Path: filepath.Base(path), Data: proposal.YAML()}
	_, diags := output.Write([]output.Set{{Files: []output.File{file}}}, output.Policy{})
	return proposal, diags
}
