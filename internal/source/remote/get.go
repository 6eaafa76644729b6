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
	if code := response.StatusCode; code != http.StatusOK {
		return nil, &Error{Cause: fmt.Sprintf("the server answered %d %s", code, http.StatusText(code)), Remedy: "check the address, and that you may read it", status: code}
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, limits.Size+1))
	switch err = cmp.Or(ctx.Err(), err); { // a server may end its answer neatly when the client hangs up
	case err != nil:
		return nil, transportError(err, limits)
	case int64(len(data)) > limits.Size:
		return nil, &Error{Cause: fmt.Sprintf("it is larger than the limit of %d MiB", limits.Size>>20), Remedy: "raise the limit with --fetch-limit or fetchLimit"}
	}
	return data, nil
}

func transportError(err error, limits Limits) *Error {
	if own, ok := errors.AsType[*Error](err); ok {
		return own
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return &Error{Cause: fmt.Sprintf("it took longer than the limit of %s", limits.Time), Remedy: "try again, or raise the limit with --fetch-timeout or fetchTimeout"}
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // the address may hold a token
	}
	return &Error{Cause: err.Error(), Remedy: "check the address, the network and the server's certificate"}
}
