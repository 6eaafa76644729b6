package rbac

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;wacth
// +kubebuilder:rbac:resources=pods,verbs=get
