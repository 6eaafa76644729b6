package words

import "testing"

func TestPlural(t *testing.T) {
	for singular, want := range map[string]string{
		"": "", "Pod": "Pods", "policy": "policies", "Gateway": "Gateways", "Class": "Classes", "box": "boxes", "Patch": "Patches",
		"Status": "Statuses", "Child": "Children", "basis": "bases", "IP": "IPs", "Endpoints": "Endpoints", "series": "series", "y": "ys",
	} {
		if got := Plural(singular); got != want {
			t.Errorf("Plural(%q) = %q, want %q", singular, got, want)
		}
	}
}
