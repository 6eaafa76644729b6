// Informer creates, changes and deletes a Book, and prints what an informer sees of that.
package main

//go:generate crd2x generate

import (
	"context"
	"fmt"
	"log"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"

	libraryv1 "example.com/informer/apis/library/v1"
	"example.com/informer/generated/clientset/versioned"
	"example.com/informer/generated/informers/externalversions"
	libraryinformers "example.com/informer/generated/informers/externalversions/library/v1"
)

const namespace = "default"

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(clientcmd.NewDefaultClientConfigLoadingRules(), nil).ClientConfig()
	if err != nil {
		return err
	}
	client, err := versioned.NewForConfig(config)
	if err != nil {
		return err
	}

	factory := externalversions.NewSharedInformerFactoryWithOptions(client, 0, externalversions.WithNamespace(namespace))
	defer factory.Shutdown()
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	defer stop()

	_, err = factory.Library().V1().Books().TypedInformer().AddTypedEventHandler(libraryinformers.BookHandlerFuncs{
		AddFunc: func(book *libraryv1.Book) {
			fmt.Printf("added %s\n", book.Spec.Title)
		},
		UpdateFunc: func(old, book *libraryv1.Book) {
			fmt.Printf("copies went from %d to %d\n", old.Spec.Copies, book.Spec.Copies)
		},
		DeleteFunc: func(book libraryinformers.DeletedBook) {
			fmt.Printf("deleted %s\n", book.GetName())
			stop()
		},
	})
	if err != nil {
		return err
	}
	factory.StartWithContext(ctx)
	if err := factory.WaitForCacheSyncWithContext(ctx).Err; err != nil {
		return fmt.Errorf("cannot list books; is the CRD installed? %w", err)
	}

	if err := changeBook(context.WithoutCancel(ctx), client); err != nil {
		return err
	}
	<-ctx.Done()
	return nil
}

func changeBook(ctx context.Context, client versioned.Interface) error {
	books := client.LibraryV1().Books(namespace)
	book, err := books.Create(ctx, &libraryv1.Book{
		ObjectMeta: metav1.ObjectMeta{Name: "moby-dick"},
		Spec:       libraryv1.BookSpec{Title: "Moby-Dick", Copies: 1},
	}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	book.Spec.Copies++
	if _, err := books.Update(ctx, book, metav1.UpdateOptions{}); err != nil {
		return err
	}
	return books.Delete(ctx, book.Name, metav1.DeleteOptions{})
}
