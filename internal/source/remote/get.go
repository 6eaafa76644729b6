// Package remote fetches the inputs that are no files: an https URL, or a cluster's CRDs and OpenAPI documents.
// It only ever sends GET.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

// Limits bound one request, from connecting to the last byte. Size counts bytes after decompression.
type Limits struct {
	Time time.Duration
	Size int64
}

// Error is a failure with what to do about it.
type Error struct {
	Cause, Remedy string
	// status is the HTTP status of an answer that was no success.
	status int
	// message is what the server said, and retryAfter how long it asked to wait, if mayRetry is set.
	message    string
	mayRetry   bool
	retryAfter time.Duration
}

func (e *Error) Error() string { return e.Cause }

func get(client *http.Client, address, accept string, limits Limits) ([]byte, *Error) {
	ctx, cancel := context.WithTimeout(context.Background(), limits.Time)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, transportError(err, limits)
	}
	request.Header.Set("Accept", accept)
	request.Header.Set("User-Agent", "crd2x")
	response, err := client.Do(request)
	if err != nil {
		return nil, transportError(err, limits)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, statusError(response)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, limits.Size+1))
	// After a timeout, the server may end its answer cleanly, so a truncated body can come without an error.
	err = cmp.Or(ctx.Err(), err)
	switch {
	case err != nil:
		return nil, transportError(err, limits)
	case int64(len(data)) > limits.Size:
		return nil, SizeError(limits.Size)
	}
	return data, nil
}

// SizeError reports a download that is past the size limit.
func SizeError(limit int64) *Error {
	return &Error{Cause: fmt.Sprintf("it is larger than the limit of %d MiB", limit>>20), Remedy: "raise the limit with --fetch-limit or fetchLimit"}
}

// TimeoutError reports a request that ran past the time limit.
func TimeoutError(limit time.Duration) *Error {
	return &Error{Cause: fmt.Sprintf("it took longer than the limit of %s", limit), Remedy: "try again, or raise the limit with --fetch-timeout or fetchTimeout"}
}

func transportError(err error, limits Limits) *Error {
	if own, ok := errors.AsType[*Error](err); ok {
		return own
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return TimeoutError(limits.Time)
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the address may hold a token
	}
	return &Error{Cause: err.Error(), Remedy: "check the address, the network and the server's certificate"}
}
