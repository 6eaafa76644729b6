// Package watch runs something again when its sources change.
//
// An event from the OS only prompts a look at the disk, and what counts is whether the sources differ from those of
// the last run. So it does not matter how an editor saves, in what order events come, or whether some are lost.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// pause is how long the sources must stay as they are, so that a save or checkout in several steps gives one run.
const pause = 50 * time.Millisecond

// clockSlack allows for file times that lag the clock, as they do by a tick of the kernel.
const clockSlack = 10 * time.Millisecond

// Run calls run at once, and then after each change to the sources that it last returned, until ctx ends.
// changed lists the files that differ, and is empty the first time.
func Run(ctx context.Context, sources Sources, run func(changed []string) Sources) error {
	notifier, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { _ = notifier.Close() }()
	w := watcher{notifier: notifier, watched: map[string]fs.FileInfo{}}
	var changed []string
	for ctx.Err() == nil {
		start, before := time.Now(), sources.scan()
		earlier := sources
		sources = run(changed)
		if changed, err = w.awaitChange(ctx, sources, baseline(earlier, sources, before, start)); err != nil {
			return err
		}
	}
	return nil
}

// baseline is the sources as the run saw them. What changed while it ran is left out, so that it will differ.
func baseline(earlier, sources Sources, before snapshot, start time.Time) snapshot {
	base := sources.scan()
	during := earlier.scan().without(sources.Generated).differences(before.without(sources.Generated))
	for path, info := range base.files {
		// A new source was not scanned before the run, so only its time can show that it changed during the run.
		if before.files[path] == nil && info.ModTime().After(start.Add(-clockSlack)) && !info.ModTime().After(time.Now()) {
			delete(base.files, path)
		}
	}
	for _, path := range during {
		delete(base.files, path)
		if before.files[path] != nil {
			base.files[path] = before.files[path]
		}
	}
	return base
}

type watcher struct {
	notifier *fsnotify.Watcher
	watched  map[string]fs.FileInfo
}

// awaitChange returns once the sources differ from base and have come to rest, or ctx ends.
func (w *watcher) awaitChange(ctx context.Context, sources Sources, base snapshot) ([]string, error) {
	last := base
	for {
		now := sources.scan()
		added, err := w.follow(now.dirs)
		if err != nil {
			return nil, err
		}
		// A folder may have changed between the scan and the start of its watch.
		if !added && len(now.differences(last)) == 0 {
			if changed := now.differences(base); len(changed) > 0 {
				return changed, nil
			}
			select {
			case <-w.notifier.Events:
			case <-w.notifier.Errors: // events were lost, so scan again
			case <-ctx.Done():
			}
		}
		last = now
		if isRunning := w.debounce(ctx); !isRunning {
			return nil, nil
		}
	}
}

// debounce waits for one pause and drops its events, which the next scan covers. It returns false if ctx has ended.
func (w *watcher) debounce(ctx context.Context) bool {
	for end := time.After(pause); ; {
		select {
		case <-w.notifier.Events:
		case <-w.notifier.Errors:
		case <-end:
			return true
		case <-ctx.Done():
			return false
		}
	}
}

// follow makes dirs the watched folders, and reports whether any is new. One that was replaced is new.
func (w *watcher) follow(dirs map[string]fs.FileInfo) (added bool, err error) {
	live := map[string]bool{}
	for _, dir := range w.notifier.WatchList() {
		live[dir] = true
	}
	for dir, then := range w.watched {
		if now := dirs[dir]; now == nil || !os.SameFile(then, now) {
			_ = w.notifier.Remove(dir) // it may have gone with its folder
			delete(w.watched, dir)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		if live[dir] && w.watched[dir] != nil {
			continue
		}
		// A folder that was deleted and made again can have its old identity, but has lost its watch. A second path
		// to a watched folder is never listed.
		switch err := w.notifier.Add(dir); {
		case err == nil:
			added = added || w.watched[dir] == nil || slices.Contains(w.notifier.WatchList(), dir)
			w.watched[dir] = dirs[dir]
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission): // the parent folder gets an event when these are put right
			return false, fmt.Errorf("%s: %w", dir, err)
		}
	}
	return added, nil
}
