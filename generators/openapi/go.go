package openapi

// goOptions are the options of the format go.
type goOptions struct {
	Report        string `key:"report" path:"true" arg:"FILE" help:"with the format go, write openapi-gen's list of API rule violations to this file"`
	ModelNameFile string `key:"modelNameFile" arg:"NAME" help:"with the format go, the file of OpenAPIModelName methods in each package with +k8s:openapi-model-package; \"\" writes none"`
}

const modelNameFile = "zz_generated.model_name.go"
