package git

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
)

// File is a file or link of a commit.
type File struct {
	// Path leads from the top of the work tree, with slashes.
	Path   string
	IsLink bool
	blob   string
	// holder is the repository or submodule that has the blob.
	holder Repository
}

// Tree is the content of a commit as it was stored: no attribute, filter or line-end setting applies.
type Tree struct {
	// Files include those of submodules.
	Files []File
	// Unavailable are the paths of the submodules whose commit is not on this machine.
	Unavailable []string
}

// Tree lists a commit, which is given by its id.
func (r Repository) Tree(commit string) (Tree, error) {
	var tree Tree
	err := tree.add(r, commit, "")
	return tree, err
}

func (t *Tree) add(r Repository, commit, prefix string) error {
	listing, err := r.run("ls-tree", "-r", "-z", "--full-tree", commit)
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		head, path, _ := strings.Cut(entry, "\t")
		switch fields := strings.Fields(head); { // mode, type and id
		case len(fields) != 3 || !filepath.IsLocal(path):
		case fields[1] == "blob":
			t.Files = append(t.Files, File{Path: prefix + path, IsLink: fields[0] == "120000", blob: fields[2], holder: r})
		default:
			submodule := Repository{Top: filepath.Join(r.Top, path)}
			if err := t.add(submodule, fields[2], prefix+path+"/"); err != nil {
				t.Unavailable = append(t.Unavailable, prefix+path)
			}
		}
	}
	return err
}

// Text returns the content of a file, or nil if it cannot be read.
func (t Tree) Text(path string) (text []byte) {
	if i := slices.IndexFunc(t.Files, func(f File) bool { return f.Path == path }); i >= 0 {
		text, _ = t.Files[i].holder.run("cat-file", "blob", t.Files[i].blob)
	}
	return text
}

// Read hands over the content of each file. That of a link is its target.
func Read(files []File, use func(File, io.Reader) error) error {
	for len(files) > 0 {
		count := slices.IndexFunc(files, func(f File) bool { return f.holder != files[0].holder })
		if count < 0 {
			count = len(files)
		}
		if err := files[0].holder.read(files[:count], use); err != nil {
			return err
		}
		files = files[count:]
	}
	return nil
}

func (r Repository) read(files []File, use func(File, io.Reader) error) error {
	var ids, stderr bytes.Buffer
	for _, file := range files {
		ids.WriteString(file.blob + "\n")
	}
	command := r.command("cat-file", "--batch", "--buffer")
	command.Stdin, command.Stderr = &ids, &stderr
	stdout, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	err = readBlobs(bufio.NewReaderSize(stdout, 1<<16), files, use)
	_ = stdout.Close() // after an error, git must not wait for a reader
	ended := command.Wait()
	if ended != nil && stderr.Len() > 0 {
		return stderrError(stderr.Bytes())
	}
	return cmp.Or(err, ended)
}

func readBlobs(answers *bufio.Reader, files []File, use func(File, io.Reader) error) error {
	for _, file := range files {
		header, _ := answers.ReadString('\n') // a truncated header fails to parse below
		var size int64
		if _, err := fmt.Sscanf(header, file.blob+" blob %d", &size); err != nil {
			return fmt.Errorf("the repository lacks the content of %s", file.Path)
		}
		content := &io.LimitedReader{R: answers, N: size}
		if err := use(file, content); err != nil {
			return err
		}
		if _, err := answers.Discard(int(content.N) + len("\n")); err != nil {
			return err
		}
	}
	return nil
}
