package crd

import "sync"

// Texts keeps one copy of each text, since most of a CRD is descriptions that it and its neighbours repeat.
// The zero value is ready for use, also by several goroutines.
type Texts struct {
	// shards keep the readers of different files from waiting for each other.
	shards [64]struct {
		sync.Mutex
		copies map[string]string
	}
}

func (t *Texts) shared(text string) string {
	shard := &t.shards[len(text)%len(t.shards)]
	shard.Lock()
	defer shard.Unlock()
	if first, ok := shard.copies[text]; ok {
		return first
	}
	if shard.copies == nil {
		shard.copies = map[string]string{}
	}
	shard.copies[text] = text
	return text
}
