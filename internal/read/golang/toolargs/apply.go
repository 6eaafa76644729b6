package toolargs

import "sigs.k8s.io/controller-tools/pkg/markers"

// ApplyConfiguration has the options and markers of controller-gen's applyconfiguration generator. They are declared
// here because its package would bring all of code-generator with it.
type ApplyConfiguration struct {
	HeaderFile                  string   `marker:",optional"`
	ExternalApplyConfigurations []string `marker:",optional"`
	OmitToolVersion             *bool    `marker:",optional"`
}

// Help describes the generator and its options.
func (ApplyConfiguration) Help() *markers.DefinitionHelp {
	help := markers.SimpleHelp("", "writes builders for server-side apply beside each package that has +kubebuilder:ac:generate=true.")
	help.FieldHelp = map[string]markers.DetailedHelp{
		"HeaderFile":                  {Summary: "is a file with the licence to put above the code."},
		"ExternalApplyConfigurations": {Summary: "names the packages with the builders of other types, each as PACKAGE.TYPE@PACKAGE."},
		"OmitToolVersion":             {Summary: "changes nothing, as the files name no version."},
	}
	return help
}

// RegisterMarkers takes the markers' values as text, so that a wrong one concerns only the output that reads it.
func (ApplyConfiguration) RegisterMarkers(into *markers.Registry) error {
	for _, marker := range []struct {
		name   string
		target markers.TargetType
		help   string
	}{
		{"kubebuilder:ac:generate", markers.DescribesPackage, "is true to give apply configurations to the types with +kubebuilder:resource or +genclient."},
		{"kubebuilder:ac:generate", markers.DescribesType, "is true or false, and decides for one type."},
		{"kubebuilder:ac:output:package", markers.DescribesPackage, "is the path from the package to its apply configurations: applyconfiguration by default."},
	} {
		definition := markers.Must(markers.MakeDefinition(marker.name, marker.target, markers.RawArguments(nil)))
		if err := into.Register(definition); err != nil {
			return err
		}
		into.AddHelp(definition, markers.SimpleHelp("apply", marker.help))
	}
	return nil
}
