package webhook

// +kubebuilder:webhook:name=loom,path=/loom,mutating=true,failurePolicy=fail,sideEffects=None,groups=example.com,resources=looms,verbs=patch,versions=v1,admissionReviewVersions=v1
