package namelock_test

import (
	"testing"

	"github.com/crd2x/crd2x/internal/model/namelock"
)

func TestFaultsAreReportedAtTheirLine(t *testing.T) {
	for _, test := range []struct {
		text, rule string
		line       int
	}{
		{"", "invalid-lock", 1},
		{"# only this\n", "invalid-lock", 1},
		{"a/v1 VmDisk Vm.spec.disks\n", "invalid-lock", 1},
		{"version 0\n", "invalid-lock", 1},
		{"# new\nversion 2\nwhatever comes then\n", "lock-version", 2},
		{"version 1\nversion 2\n", "lock-version", 2},
		{"<<<<<<< HEAD\nversion 1\n", "lock-conflict", 1},
		{"version 1\na/v1 VmA Vm.a\n=======\n>>>>>>> b\n", "lock-conflict", 3},
		{"version 1\n\na/v1 VmDisk\n", "invalid-lock", 3},
		{"version 1\na/v1 VmDisk Vm.disks except\n", "invalid-lock", 2},
		{"version 1\na/v1 VmDisk Vm.disks only ts\n", "invalid-lock", 2},
		{"version 1\na/v1 vmDisk Vm.disks\n", "invalid-lock", 2},
		{"version 1\na/v1 Vm;Disk Vm.disks\n", "invalid-lock", 2},
		{"version 1\na/v1 VmDisk Vm\n", "invalid-lock", 2},
		{"version 1\na/v1 VmDisk Vm.disks[]\n", "invalid-lock", 2},
		{"version 1\n\"a/v1\" VmDisk Vm.disks\n", "invalid-lock", 2},
	} {
		_, diags := namelock.Parse("lock", []byte(test.text))
		if len(diags) != 1 || diags[0].Rule != test.rule || diags[0].Pos.Line != test.line || diags[0].Remedy == "" {
			t.Errorf("%q: got %v, want %s at line %d", test.text, diags, test.rule, test.line)
		}
	}
}

func TestAMergedLockIsTidiedAndKeepsItsComments(t *testing.T) {
	const merged = "# top\nversion 1\nb/v1 B B.b\n\n# why\n a/v1\tA  A.z \nversion 1\na/v1 A A.a\nb/v1 B B.b except ts:y go:x\n# end"
	const want = "# top\nversion 1\n# why\na/v1 A A.z\na/v1 A A.a\nb/v1 B B.b except go:x ts:y\n# end\n"
	file, diags := namelock.Parse("lock", []byte(merged))
	next, losses := file.Update(nil)
	if got := string(next.Format()); got != want || diags != nil || losses != nil {
		t.Errorf("got %v, %v and\n%s", diags, losses, got)
	}
}
