package broken

// +kubebuilder:webhook:name=a.example.com,path=/a,mutating=false,failurePolicy=fail,groups=example.com,resources=looms,verbs=create,versions=v1,admissionReviewVersions=v1
// +kubebuilder:webhook:name=b.example.com,mutating=false,failurePolicy=fail,sideEffects=None,groups=example.com,resources=looms,verbs=create,versions=v1,admissionReviewVersions=v1
