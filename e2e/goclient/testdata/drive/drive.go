// Package drive uses a generated client as a program would. The test makes a copy of it for each kind of input.
package drive

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"

	shopapply "CLIENT/applyconfiguration/FOLDER/v1"
	"CLIENT/clientset/versioned"
	"CLIENT/clientset/versioned/fake"
	"CLIENT/informers/externalversions"
	shopv1 "TYPES"
)

type object interface {
	runtime.Object
	metav1.Object
}

type client[T object, L runtime.Object, C any] interface {
	Create(context.Context, T, metav1.CreateOptions) (T, error)
	Update(context.Context, T, metav1.UpdateOptions) (T, error)
	UpdateStatus(context.Context, T, metav1.UpdateOptions) (T, error)
	Delete(context.Context, string, metav1.DeleteOptions) error
	Get(context.Context, string, metav1.GetOptions) (T, error)
	List(context.Context, metav1.ListOptions) (L, error)
	Watch(context.Context, metav1.ListOptions) (watch.Interface, error)
	Patch(context.Context, string, types.PatchType, []byte, metav1.PatchOptions, ...string) (T, error)
	Apply(context.Context, C, metav1.ApplyOptions) (T, error)
	ApplyStatus(context.Context, C, metav1.ApplyOptions) (T, error)
	GetScale(context.Context, string, metav1.GetOptions) (*autoscalingv1.Scale, error)
	UpdateScale(context.Context, string, *autoscalingv1.Scale, metav1.UpdateOptions) (*autoscalingv1.Scale, error)
}

var force = metav1.ApplyOptions{FieldManager: "test", Force: true}

// Run makes the same requests of a server and of the fake.
func Run(t *testing.T, config *rest.Config) {
	for name, cs := range map[string]versioned.Interface{"server": versioned.NewForConfigOrDie(config), "fake": fake.NewClientset()} {
		t.Run(name+"/namespaced", func(t *testing.T) {
			requests[*shopv1.Widget, *shopv1.WidgetList](t, cs.ShopV1().Widgets("default"), &shopv1.Widget{},
				shopapply.Widget("a", "default").WithSpec(shopapply.WidgetSpec().WithReplicas(7)),
				shopapply.Widget("a", "default").WithStatus(shopapply.WidgetStatus().WithReplicas(8)))
		})
		t.Run(name+"/cluster", func(t *testing.T) {
			requests[*shopv1.Cactus, *shopv1.CactusList](t, cs.ShopV1().Cacti(), &shopv1.Cactus{},
				shopapply.Cactus("a").WithSpec(shopapply.CactusSpec().WithReplicas(7)),
				shopapply.Cactus("a").WithStatus(shopapply.CactusStatus().WithReplicas(8)))
		})
		t.Run(name+"/merge", func(t *testing.T) { mergeAndExtract(t, cs) })
		t.Run(name+"/informers", func(t *testing.T) { informers(t, cs, name == "server") })
	}
}

func requests[T object, L runtime.Object, C any](t *testing.T, c client[T, L, C], obj T, spec, status C) {
	ctx := t.Context()
	before := must(c.List(ctx, metav1.ListOptions{}))
	watcher := must(c.Watch(ctx, metav1.ListOptions{ResourceVersion: must(meta.ListAccessor(before)).GetResourceVersion()}))
	defer watcher.Stop()

	obj = must(c.Create(ctx, with(obj, `{"metadata":{"name":"a"},"spec":{"replicas":1}}`), metav1.CreateOptions{}))
	has(t, must(c.Get(ctx, "a", metav1.GetOptions{})), `"spec":{"replicas":1}`)
	has(t, must(c.List(ctx, metav1.ListOptions{})), `"name":"a"`)
	if event := next(t, watcher.ResultChan()); event.Type != watch.Added || event.Object.(T).GetName() != "a" {
		t.Errorf("the watch began with %v", event)
	}
	obj = must(c.Update(ctx, with(obj, `{"spec":{"replicas":2}}`), metav1.UpdateOptions{}))
	has(t, must(c.UpdateStatus(ctx, with(obj, `{"status":{"replicas":3}}`), metav1.UpdateOptions{})), `"spec":{"replicas":2},"status":{"replicas":3}`)

	scale := must(c.GetScale(ctx, "a", metav1.GetOptions{}))
	has(t, scale, `"spec":{"replicas":2},"status":{"replicas":3}`)
	scale.Spec.Replicas = 4
	must(c.UpdateScale(ctx, "a", scale, metav1.UpdateOptions{}))
	has(t, must(c.Get(ctx, "a", metav1.GetOptions{})), `"spec":{"replicas":4}`)

	has(t, must(c.Patch(ctx, "a", types.MergePatchType, []byte(`{"spec":{"replicas":6}}`), metav1.PatchOptions{})), `"spec":{"replicas":6}`)
	if _, err := c.Apply(ctx, spec, metav1.ApplyOptions{FieldManager: "test"}); !apierrors.IsConflict(err) {
		t.Errorf("applying another's field gave %v", err)
	}
	has(t, must(c.Apply(ctx, spec, force)), `"spec":{"replicas":7}`)
	has(t, must(c.ApplyStatus(ctx, status, force)), `"status":{"replicas":8}`)

	must(0, c.Delete(ctx, "a", metav1.DeleteOptions{}))
	if _, err := c.Get(ctx, "a", metav1.GetOptions{}); !apierrors.IsNotFound(err) || strings.Contains(err.Error(), "cactuses") {
		t.Errorf("after Delete, Get gave %v", err)
	}
	for next(t, watcher.ResultChan()).Type != watch.Deleted {
	}
}

func mergeAndExtract(t *testing.T, cs versioned.Interface) {
	widgets := cs.ShopV1().Widgets("default")
	var merged *shopv1.Widget
	for _, manager := range []string{"left", "right"} {
		widget := shopapply.Widget("m", "default").WithLabels(map[string]string{manager: "yes"}).
			WithSpec(shopapply.WidgetSpec().WithParts(shopapply.WidgetPart().WithName(manager)))
		merged = must(widgets.Apply(t.Context(), widget, metav1.ApplyOptions{FieldManager: manager}))
	}
	if len(merged.Spec.Parts) != 2 {
		t.Errorf("the list was not merged by key: %+v", merged.Spec)
	}
	has(t, must(shopapply.ExtractWidget(merged, "left")),
		`{"kind":"Widget","apiVersion":"shop.example.com/v1","metadata":{"name":"m","namespace":"default","labels":{"left":"yes"}},"spec":{"parts":[{"name":"left"`)
	if extracted := must(shopapply.ExtractWidget(merged, "right")); len(extracted.Spec.Parts) != 1 || *extracted.Spec.Parts[0].Name != "right" {
		t.Errorf("extracted %+v", extracted.Spec)
	}
	must(0, widgets.Delete(t.Context(), "m", metav1.DeleteOptions{}))
}

// informers checks the filter only where it holds: a fake's watch ignores selectors.
func informers(t *testing.T, cs versioned.Interface, filtersWatches bool) {
	ctx, stop := context.WithCancel(t.Context())
	factory := externalversions.NewSharedInformerFactoryWithOptions(cs, 0, externalversions.WithNamespace("default"),
		externalversions.WithTweakListOptions(func(opts *metav1.ListOptions) { opts.LabelSelector = "tier=web" }))
	defer factory.Shutdown()
	defer stop()
	widgets, cacti := factory.Shop().V1().Widgets(), factory.Shop().V1().Cacti()
	generic := must(factory.ForResource(shopv1.GroupVersion.WithResource("cacti")))
	events := make(chan string, 20)
	for _, informer := range []cache.SharedIndexInformer{widgets.Informer(), cacti.Informer()} {
		must(informer.AddEventHandler(cache.ResourceEventHandlerFuncs{
			AddFunc:    func(obj any) { events <- "add " + obj.(object).GetName() },
			UpdateFunc: func(_, obj any) { events <- "update " + obj.(object).GetName() },
			DeleteFunc: func(obj any) { events <- "delete " + obj.(object).GetName() },
		}))
	}
	factory.Start(ctx.Done()) // every supported client-go has this form; examples/informer runs the newer
	syncing, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	if synced := factory.WaitForCacheSync(syncing.Done()); len(synced) != 2 || slices.Contains(slices.Collect(maps.Values(synced)), false) {
		t.Fatalf("the informers did not sync: %v", synced)
	}

	observe[*shopv1.Widget, *shopv1.WidgetList, *shopapply.WidgetApplyConfiguration](t, cs.ShopV1().Widgets("default"), &shopv1.Widget{}, events, filtersWatches, func() {
		has(t, must(widgets.Lister().Widgets("default").Get("seen")), `"replicas":2`)
		if found := must(widgets.Lister().Widgets("other").List(labels.Everything())); len(found) > 0 {
			t.Errorf("another namespace has %v", found)
		}
	})
	observe[*shopv1.Cactus, *shopv1.CactusList, *shopapply.CactusApplyConfiguration](t, cs.ShopV1().Cacti(), &shopv1.Cactus{}, events, filtersWatches, func() {
		has(t, must(cacti.Lister().Get("seen")), `"replicas":2`)
		has(t, must(generic.Lister().Get("seen")), `"replicas":2`)
		if _, err := cacti.Lister().Get("unseen"); fmt.Sprint(err) != `cacti.shop.example.com "unseen" not found` {
			t.Errorf("the lister gave %v", err)
		}
	})
}

func observe[T object, L runtime.Object, C any](t *testing.T, c client[T, L, C], empty T, events <-chan string, filters bool, checkListers func()) {
	ctx := t.Context()
	if filters {
		must(c.Create(ctx, with(empty, `{"metadata":{"name":"unseen"}}`), metav1.CreateOptions{}))
		defer func() { must(0, c.Delete(ctx, "unseen", metav1.DeleteOptions{})) }()
	}
	obj := must(c.Create(ctx, with(empty, `{"metadata":{"name":"seen","labels":{"tier":"web"}}}`), metav1.CreateOptions{}))
	got := []string{next(t, events)}
	must(c.Update(ctx, with(obj, `{"spec":{"replicas":2}}`), metav1.UpdateOptions{}))
	got = append(got, next(t, events))
	checkListers()
	must(0, c.Delete(ctx, "seen", metav1.DeleteOptions{}))
	if got = append(got, next(t, events)); !slices.Equal(got, []string{"add seen", "update seen", "delete seen"}) {
		t.Errorf("the informer saw %q", got)
	}
}

// with returns a copy of an object with some JSON laid over it, since the two inputs differ in which fields are pointers.
func with[T object](obj T, text string) T {
	obj = obj.DeepCopyObject().(T)
	must(0, json.Unmarshal([]byte(text), obj))
	return obj
}

func has(t *testing.T, value any, want string) {
	t.Helper()
	if got := string(must(json.Marshal(value))); !strings.Contains(got, want) {
		t.Errorf("%s\nlacks %s", got, want)
	}
}

func next[T any](t *testing.T, events <-chan T) T {
	t.Helper()
	select {
	case event := <-events:
		return event
	case <-time.After(2 * time.Minute):
		t.Fatal("no event came")
		panic("unreachable")
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
