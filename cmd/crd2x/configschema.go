package main

import (
	"github.com/spf13/cobra"

	"github.com/crd2x/crd2x/generators"
	"github.com/crd2x/crd2x/internal/config"
)

func configSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "config-schema",
		Short:   "Print the JSON Schema of crd2x.yaml, for editors",
		Example: "  crd2x config-schema > crd2x.schema.json",
		Args:    cobra.NoArgs,
		GroupID: projectGroup,
		Run:     func(command *cobra.Command, _ []string) { command.Printf("%s\n", config.Schema(generators.Targets)) },
	}
}
