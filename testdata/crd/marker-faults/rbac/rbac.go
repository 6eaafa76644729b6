package rbac

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;wacth
// +kubebuilder:rbac:resources=pods,verbs=get
// +kubebuilder:rbac:groups=apps/v1,resources=Deployment,verbs=get
