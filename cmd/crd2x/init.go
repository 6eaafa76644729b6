package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/internal/config"
	"github.com/crd2x/crd2x/internal/config/scaffold"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/output"
)

func initCommand() *cobra.Command {
	var path string
	command := &cobra.Command{
		Use: "init", Short: "Look at the repository and write a config that fits it", Args: cobra.NoArgs, GroupID: projectGroup,
		Long: `Look at the repository and write a config that fits it.

It knows kubebuilder projects, code-generator projects and folders of CRDs, and takes over the options
of controller-gen from a Makefile. It never overwrites a config.`,
		Example: "  crd2x init\n  crd2x init -c operator/crd2x.yaml",
		RunE: func(command *cobra.Command, _ []string) error {
			proposal, diags := writeConfig(path)
			if err := printDiagnostics(command, diags, nil); err != nil {
				return err
			}
			command.Println(printableLine("Found %s, and wrote %s for %s.", proposal.Found, diag.Path(path), strings.Join(proposal.Targets(), ", ")))
			for _, note := range proposal.Notes() {
				command.Println(printableLine("%s", note))
			}
			command.Println(printableLine("Next, run: %s", generateLine(path)))
			return nil
		},
	}
	command.Flags().StringVarP(&path, "config", "c", config.FileName, "the config `FILE`; its folder is the one looked at")
	return command
}

func writeConfig(path string) (scaffold.Config, diag.List) {
	if _, err := os.Lstat(path); err == nil {
		return scaffold.Config{}, diag.List{diag.Errorf(diag.File(path), "there is a config already").As("config-exists").Fix("edit it, or move it away to start again")}
	}
	proposal, ok := scaffold.Propose(filepath.Dir(path))
	if !ok {
		return proposal, diag.List{diag.Errorf(diag.Pos{}, "found neither Go API types nor CRDs in this folder or below it").As("no-api-found").
			Fix("run it at the top of the repository, once that has an API; for a cluster's CRDs, first run: kubectl get crd -o yaml > crds.yaml")}
	}
	file := output.File{Dir: filepath.Dir(path), Path: filepath.Base(path), Data: proposal.YAML()}
	_, diags := output.Write([]output.Set{{Files: []output.File{file}}}, output.Policy{})
	return proposal, diags
}
