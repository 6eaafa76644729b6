// This program prints a Loaf as Go marshals it.
package main

import (
	"encoding/json"
	"net"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "crdtest/api/v1"
)

func main() {
	loaf := v1.Loaf{
		TypeMeta:   metav1.TypeMeta{APIVersion: "bakery.example.com/v1", Kind: "Loaf"},
		ObjectMeta: metav1.ObjectMeta{Name: "a"},
		Spec:       v1.Recipe{Flour: "spelt", Oven: net.IPv6loopback, Started: metav1.Now(), Ended: new(time.Now()), Photo: []byte("x")},
	}
	if err := json.NewEncoder(os.Stdout).Encode(&loaf); err != nil {
		panic(err)
	}
}
