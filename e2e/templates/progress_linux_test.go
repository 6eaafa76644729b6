package templates

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// The run waits for its standard input, which comes only once progress has been seen on the terminal.
func TestProgressShowsOnATerminalAndIsErased(t *testing.T) {
	t.Parallel()
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skip("there are no terminals here:", err)
	}
	defer func() { _ = screen.Close() }()
	harness.Must(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	harness.Must(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	harness.Must(t, err)

	command := exec.CommandContext(t.Context(), harness.Binary(t), "ts", "-", "-o", "gen")
	command.Dir, command.Stdout, command.Stderr = t.TempDir(), terminal, terminal
	stdin, err := command.StdinPipe()
	harness.Must(t, err)
	harness.Must(t, command.Start())
	harness.Must(t, terminal.Close())
	shown := bufio.NewReader(screen)
	first, err := shown.ReadString(')')
	harness.Must(t, err)
	_, err = io.WriteString(stdin, crd("Vm", "cpu"))
	harness.Must(t, err)
	harness.Must(t, stdin.Close())
	rest, _ := io.ReadAll(shown) // it ends in an error when the program does
	harness.Must(t, command.Wait())
	if all := first + string(rest); !regexp.MustCompile(`^(\rcrd2x: [a-z ]+ \(\d+s\) *)+\r +\rts: 3 files in gen, 3 written\r\n$`).MatchString(all) {
		t.Errorf("the terminal got %q", all)
	}
}
