// Package controller keeps a Deployment and a Service in step with each WebApp.
package controller

import (
	"context"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	webv1 "example.com/operator/api/v1"
)

// +kubebuilder:rbac:groups=web.example.com,resources=webapps,verbs=get;list;watch
// +kubebuilder:rbac:groups=web.example.com,resources=webapps/status;webapps/finalizers,verbs=update
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;update
// +kubebuilder:rbac:groups=core,resources=services,verbs=get;list;watch;create;update

// Register adds the controller to a manager.
func Register(manager ctrl.Manager) error {
	return ctrl.NewControllerManagedBy(manager).
		For(&webv1.WebApp{}).Owns(&appsv1.Deployment{}).Owns(&corev1.Service{}).
		Complete(reconcile.AsReconciler(manager.GetClient(), reconciler{manager.GetClient()}))
}

type reconciler struct{ client.Client }

func (r reconciler) Reconcile(ctx context.Context, app *webv1.WebApp) (ctrl.Result, error) {
	meta := metav1.ObjectMeta{Name: app.Name, Namespace: app.Namespace}
	selector := map[string]string{"web.example.com/app": app.Name}

	deployment := &appsv1.Deployment{ObjectMeta: meta}
	if _, err := ctrl.CreateOrUpdate(ctx, r, deployment, func() error {
		deployment.Spec.Replicas = app.Spec.Replicas
		deployment.Spec.Selector = &metav1.LabelSelector{MatchLabels: selector}
		deployment.Spec.Template = podTemplate(app, selector)
		return ctrl.SetControllerReference(app, deployment, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}

	service := &corev1.Service{ObjectMeta: meta}
	if _, err := ctrl.CreateOrUpdate(ctx, r, service, func() error {
		service.Labels = deployment.Spec.Template.Labels
		service.Spec.Selector = selector
		service.Spec.Ports = []corev1.ServicePort{{Name: "http", Protocol: corev1.ProtocolTCP, Port: 80, TargetPort: intstr.FromInt32(app.Spec.Port)}}
		return ctrl.SetControllerReference(app, service, r.Scheme())
	}); err != nil {
		return ctrl.Result{}, err
	}

	status := webv1.WebAppStatus{ObservedGeneration: app.Generation, ReadyReplicas: deployment.Status.ReadyReplicas}
	if app.Status == status {
		return ctrl.Result{}, nil
	}
	app.Status = status
	return ctrl.Result{}, r.Status().Update(ctx, app)
}

func podTemplate(app *webv1.WebApp, selector map[string]string) corev1.PodTemplateSpec {
	var template corev1.PodTemplateSpec
	if app.Spec.Template != nil {
		app.Spec.Template.DeepCopyInto(&template)
	}
	if template.Labels == nil {
		template.Labels = map[string]string{}
	}
	maps.Copy(template.Labels, selector)

	server := slices.IndexFunc(template.Spec.Containers, func(c corev1.Container) bool { return c.Name == "app" })
	if server < 0 {
		server, template.Spec.Containers = 0, slices.Insert(template.Spec.Containers, 0, corev1.Container{Name: "app"})
	}
	template.Spec.Containers[server].Image = app.Spec.Image
	return template
}
