// Package cache keeps pinned downloads between runs. It never fails: what it cannot keep or trust is fetched again.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"path/filepath"
)

// Variable names the environment variable that moves the cache. The value "off" turns the cache off.
const Variable = "CRD2X_CACHE"

// Load returns what was stored under a key, unless the entry is missing or damaged.
func Load(key string) (data []byte, ok bool) {
	name, ok := entryPath(key)
	if !ok {
		return nil, false
	}
	entry, err := os.ReadFile(name)
	if err != nil || len(entry) < sha256.Size || !bytes.Equal(entry[:sha256.Size], checksum(key, entry[sha256.Size:])) {
		return nil, false
	}
	return entry[sha256.Size:], true
}

// Store keeps data under a key, which is not written anywhere. Other runs see the whole entry or none of it.
func Store(key string, data []byte) {
	name, ok := entryPath(key)
	if !ok || os.MkdirAll(filepath.Dir(name), 0o700) != nil {
		return
	}
	file, err := os.CreateTemp(filepath.Dir(name), "partial-")
	if err != nil {
		return
	}
	_, sumErr := file.Write(checksum(key, data))
	_, dataErr := file.Write(data)
	if errors.Join(sumErr, dataErr, file.Close()) != nil || os.Rename(file.Name(), name) != nil {
		_ = os.Remove(file.Name()) // nothing reads a partial file
	}
}

// Get returns the content that has a digest, given as "sha256:" and lower-case hex digits.
func Get(digest string) (data []byte, ok bool) {
	data, ok = Load(digest)
	if !ok || Digest(data) != digest {
		return nil, false
	}
	return data, true
}

// Put keeps content for Get.
func Put(data []byte) { Store(Digest(data), data) }

// Digest returns "sha256:" and the hex digits of the content's hash.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return "sha256:" + hex.EncodeToString(sum[:])
}

// checksum covers the key too, so that an entry under another's name is damaged.
func checksum(key string, data []byte) []byte {
	keySum, dataSum := sha256.Sum256([]byte(key)), sha256.Sum256(data)
	sum := sha256.Sum256(append(keySum[:], dataSum[:]...))
	return sum[:]
}

func entryPath(key string) (name string, ok bool) {
	dir := os.Getenv(Variable)
	if dir == "off" {
		return "", false
	}
	if dir == "" {
		parent, err := os.UserCacheDir()
		if err != nil {
			return "", false
		}
		dir = filepath.Join(parent, "crd2x")
	}
	sum := sha256.Sum256([]byte(key))
	return filepath.Join(dir, "v1", hex.EncodeToString(sum[:])), true
}
