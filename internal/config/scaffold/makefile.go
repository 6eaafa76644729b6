package scaffold

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/read/golang/toolargs"
)

// unknown stands for what only make or a shell could work out.
const unknown = "UNKNOWN"

// step is a generator of controller-gen as a Makefile calls it.
type step struct {
	toolargs.Step
	paths []string
	// mayHaveMoved means that a call may run in another folder, from which its paths then start.
	mayHaveMoved bool
}

// makefileSteps finds how a Makefile calls each of controller-gen's generators: the first call's options, and the paths of all.
func makefileSteps(makefile string) map[string]step {
	makefile = strings.ReplaceAll(makefile, "\\\n", " ")
	variables := map[string]string{"CURDIR": ".", "PWD": "."}
	for _, found := range pattern(`^(?:export +)?(\w+) *[?:]*= *(.*)$`).FindAllStringSubmatch(makefile, -1) {
		variables[found[1]] = strings.TrimSpace(found[2])
	}
	steps := map[string]step{}
	changesFolder := pattern(`[\s(;&|@+"'-](?:cd|pushd|-C)\s`).MatchString
	movesForGood := strings.Contains(makefile, ".ONESHELL") && changesFolder(makefile) // else each line has its own shell
	for _, call := range pattern(`^\t[^#\n]*?(?:\$[({]CONTROLLER_GEN[)}]|controller-gen\S*?)"? +(.*)$`).FindAllStringSubmatch(makefile, -1) {
		parsed, _ := toolargs.Parse(withoutRemovedOptions(shellWords(expand(call[1], variables))))
		if len(parsed.Paths) == 0 {
			parsed.Paths = []string{"."}
		}
		for _, called := range parsed.Steps {
			all, isSeen := steps[called.Name]
			if !isSeen {
				all.Step = called
			}
			all.paths = slices.Compact(slices.Sorted(slices.Values(slices.Concat(all.paths, parsed.Paths))))
			all.mayHaveMoved = all.mayHaveMoved || movesForGood || changesFolder(call[0])
			steps[called.Name] = all
		}
	}
	return steps
}

func expand(line string, variables map[string]string) string {
	const deepest, longest = 4, 64 << 10 // a variable may name others, or itself
	for depth := 0; depth < deepest && len(line) < longest; depth++ {
		line = pattern(`\$[({][^(){}]*[)}]`).ReplaceAllStringFunc(line, func(use string) string { return cmp.Or(variables[use[2:len(use)-1]], unknown) })
	}
	return line
}

func shellWords(line string) []string {
	const quoted = `"[^"]*"|'[^']*'`
	words := pattern(`(?:`+quoted+`|[^\s"'])+`).FindAllString(line, -1)
	for i, word := range words {
		words[i] = pattern(quoted).ReplaceAllStringFunc(word, func(text string) string { return text[1 : len(text)-1] })
	}
	return words
}

// withoutRemovedOptions drops the options of crd that old kubebuilder Makefiles still have.
func withoutRemovedOptions(args []string) []string {
	isRemoved := pattern(`^(trivialVersions|preserveUnknownFields)=`).MatchString
	for i, arg := range args {
		if options, ok := strings.CutPrefix(arg, "crd:"); ok {
			args[i] = strings.TrimSuffix("crd:"+strings.Join(slices.DeleteFunc(strings.Split(options, ","), isRemoved), ","), ":")
		}
	}
	return args
}

// folderOf is where a step writes its manifests, or "" if that is not a known folder of the repository.
func (s *survey) folderOf(step step) string {
	folder := step.Output.Config
	if !filepath.IsLocal(folder) || known(folder) == "" || step.mayHaveMoved && !s.exists(folder) {
		return ""
	}
	return path.Clean(filepath.ToSlash(folder))
}

// known is a value from a Makefile, or "" if part of it is unknown.
func known(value string) string {
	if strings.Contains(value, unknown) || strings.ContainsAny(value, "$`*") {
		return ""
	}
	return value
}
