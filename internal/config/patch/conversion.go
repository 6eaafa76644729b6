package patch

import (
	"cmp"
	"encoding/pem"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/config/option"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source"
)

// ConversionOptions say where the conversion webhook of the kinds with several versions is.
type ConversionOptions struct {
	ConversionService        string   `key:"conversionService" arg:"NAMESPACE/NAME" help:"the Service of the conversion webhook, for every kind with several versions"`
	ConversionPath           string   `key:"conversionPath" arg:"PATH" help:"the webhook's path at that Service; /convert unless given"`
	ConversionPort           *int     `key:"conversionPort" help:"the port of that Service; 443 unless given"`
	ConversionURL            string   `key:"conversionUrl" arg:"URL" help:"the https address of a conversion webhook that has no Service"`
	ConversionCABundle       string   `key:"conversionCaBundle" arg:"FILE" path:"true" help:"the PEM certificates by which the API server trusts the webhook"`
	ConversionCertificate    string   `key:"conversionCertificate" arg:"NAMESPACE/NAME" help:"the Certificate whose CA cert-manager injects instead"`
	ConversionReviewVersions []string `key:"conversionReviewVersions" enum:"v1,v1beta1" help:"the versions of ConversionReview that the webhook takes; v1 unless given"`
}

const injectCAAnnotation = "cert-manager.io/inject-ca-from"

// webhook is ConversionOptions, read and checked.
type webhook struct {
	conversion  *apiextensionsv1.WebhookConversion
	annotations []setting
	positions   *option.Positions
	// pos is that of the Service or URL.
	pos diag.Pos
}

// webhook is nil if the options name none.
func (r *reader) webhook(o *ConversionOptions, positions *option.Positions) *webhook {
	fail := func(key, message, remedy string) {
		r.diags.Add(diag.Errorf(positions.Of(key), "%s %s", key, message).As("invalid-conversion-webhook").Fix("%s", remedy))
	}
	qualified := func(key, value string) (namespace, name string) {
		namespace, name, _ = strings.Cut(r.withStandIns(value, positions.Of(key)), "/")
		if namespace == "" || name == "" || strings.Contains(name, "/") {
			fail(key, "must be a namespace and a name", "write it like operator-system/webhook")
		}
		return namespace, name
	}
	hasService, hasURL := o.ConversionService != "", o.ConversionURL != ""
	for _, dependent := range []struct {
		key                 string
		given, worksWithURL bool
	}{
		{"conversionPath", o.ConversionPath != "", false},
		{"conversionPort", o.ConversionPort != nil, false},
		{"conversionCaBundle", o.ConversionCABundle != "", true},
		{"conversionCertificate", o.ConversionCertificate != "", true},
		{"conversionReviewVersions", len(o.ConversionReviewVersions) > 0, true},
	} {
		switch {
		case !dependent.given || hasService:
		case !hasURL:
			fail(dependent.key, "has no webhook to apply to", "add conversionService or conversionUrl")
		case !dependent.worksWithURL:
			fail(dependent.key, "is only for a Service", "make it a part of conversionUrl")
		}
	}
	client := &apiextensionsv1.WebhookClientConfig{}
	w := &webhook{conversion: &apiextensionsv1.WebhookConversion{ClientConfig: client, ConversionReviewVersions: o.ConversionReviewVersions}, positions: positions}
	switch {
	case hasService && hasURL:
		fail("conversionUrl", "cannot stand beside conversionService", "remove one of them")
	case hasURL:
		w.pos = positions.Of("conversionUrl")
		client.URL = new(r.withStandIns(o.ConversionURL, w.pos))
	case hasService:
		w.pos = positions.Of("conversionService")
		client.Service = &apiextensionsv1.ServiceReference{Path: new(r.withStandIns(cmp.Or(o.ConversionPath, "/convert"), positions.Of("conversionPath")))}
		client.Service.Namespace, client.Service.Name = qualified("conversionService", o.ConversionService)
		if port := o.ConversionPort; port != nil && (*port < 1 || *port > 65535) {
			fail("conversionPort", "is not a port", "write a number from 1 to 65535")
		} else if port != nil {
			client.Service.Port = new(int32(*port))
		}
	default:
		return nil
	}
	if len(o.ConversionReviewVersions) == 0 {
		w.conversion.ConversionReviewVersions = []string{"v1"}
	}
	switch {
	case o.ConversionCertificate != "" && o.ConversionCABundle != "":
		fail("conversionCaBundle", "would be overwritten by cert-manager", "remove it or conversionCertificate")
	case o.ConversionCertificate != "":
		namespace, name := qualified("conversionCertificate", o.ConversionCertificate)
		w.annotations = []setting{{injectCAAnnotation, namespace + "/" + name, positions.Of("conversionCertificate")}}
	case o.ConversionCABundle != "":
		data, err := source.ReadFile(o.ConversionCABundle)
		client.CABundle = certificatesIn(data)
		if err != nil {
			fail("conversionCaBundle", "cannot be read: "+diag.Cause(err).Error(), "check the path, which a config gives relative to itself")
		} else if client.CABundle == nil {
			fail("conversionCaBundle", "holds no PEM certificate", "name a file with a BEGIN CERTIFICATE block")
		}
	}
	return w
}

// certificatesIn returns only the PEM certificates in a file, so that a private key is never published and line ends do
// not matter.
func certificatesIn(data []byte) (bundle []byte) {
	for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			bundle = append(bundle, pem.EncodeToMemory(block)...)
		}
	}
	return bundle
}

func (w *webhook) selects(crd *api.CRD) bool { return w != nil && len(crd.Versions) > 1 }

func (w *webhook) apply(before *api.Manifest) *api.Manifest {
	before = (&Set{annotations: w.annotations}).withMetadata(before)
	after := *before
	after.Object = new(*before.Object)
	after.Object.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{Strategy: apiextensionsv1.WebhookConverter, Webhook: w.conversion.DeepCopy()}
	after.Locate = func(place api.Place) diag.Pos {
		switch {
		case place.Version != "" || !slices.Contains(place.Rest, "conversion"):
			return before.Locate(place)
		case slices.Contains(place.Rest, "path"):
			return w.positions.Of("conversionPath")
		case slices.Contains(place.Rest, "caBundle"):
			return w.positions.Of("conversionCaBundle")
		}
		return w.pos
	}
	return &after
}
