// Command manifests decodes each manifest in a file, and prints it before and after defaulting.
package main

import (
	"encoding/json"
	"os"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
)

type reply struct{ Sent, Defaulted runtime.Object }

func main() {
	scheme := runtime.NewScheme()
	must(builder.AddToScheme(scheme)) // the test writes the file that declares builder
	text, err := os.ReadFile(os.Args[1])
	must(err)
	var manifests []json.RawMessage
	must(json.Unmarshal(text, &manifests))
	var replies []reply
	for _, manifest := range manifests {
		object, _, err := serializer.NewCodecFactory(scheme).UniversalDeserializer().Decode(manifest, nil, nil)
		must(err)
		defaulted := object.DeepCopyObject()
		scheme.Default(defaulted)
		replies = append(replies, reply{object, defaulted})
	}
	must(json.NewEncoder(os.Stdout).Encode(replies))
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
