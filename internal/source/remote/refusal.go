package remote

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// statusError describes an answer whose HTTP status is not 200.
func statusError(response *http.Response) *Error {
	code := response.StatusCode
	fault := &Error{
		Cause:  fmt.Sprintf("the server answered %d %s", code, http.StatusText(code)),
		Remedy: "check the address, and that you may read it",
		status: code, message: serverMessage(response),
	}
	// These are the answers that client-go repeats a request after.
	if seconds, err := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 31); err == nil && (code == http.StatusTooManyRequests || code >= http.StatusInternalServerError) {
		fault.mayRetry, fault.retryAfter = true, time.Duration(seconds)*time.Second
	}
	return fault
}

// serverMessage returns the message of a Status, or plain text, on one line.
func serverMessage(response *http.Response) string {
	body, _ := io.ReadAll(io.LimitReader(response.Body, 1<<16)) // the status code says enough without it
	var status struct{ Message string }
	if json.Unmarshal(body, &status) != nil && strings.HasPrefix(response.Header.Get("Content-Type"), "text/plain") {
		status.Message = string(body)
	}
	return fmt.Sprintf("%.500s", strings.Join(strings.Fields(status.Message), " "))
}

// getWithRetries repeats a request as kubectl does: up to ten times, when and if the server says so.
// The waits together stay within the time limit.
func getWithRetries(client *http.Client, address string, limits Limits) ([]byte, *Error) {
	const maxRetries = 10
	var waited time.Duration
	for retries := 0; ; retries++ {
		data, fault := get(client, address, "application/json", limits)
		if fault == nil || !fault.mayRetry || retries == maxRetries || waited+fault.retryAfter > limits.Time {
			return data, fault
		}
		time.Sleep(fault.retryAfter)
		waited += fault.retryAfter
	}
}
