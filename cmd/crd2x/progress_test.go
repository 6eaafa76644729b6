package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	for name, c := range map[string]struct {
		stages []string
		want   string
	}{
		"a quick run shows nothing": {nil, ""},
		"a shorter line covers a longer one, and the last is erased": {
			[]string{"reading the inputs", "generating"},
			"\rcrd2x: reading the inputs (1s)\rcrd2x: generating (2s)        \r" + strings.Repeat(" ", 30) + "\r",
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			ticks := make(chan time.Time)
			p := startProgress(&out, ticks)
			for _, stage := range c.stages {
				p.setStage(stage)
				ticks <- time.Time{}
				synctest.Wait()
			}
			p.stop()
			if out.String() != c.want {
				t.Errorf("%s: got %q, want %q", name, out.String(), c.want)
			}
		})
	}
}
