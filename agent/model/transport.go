package model

import (
	"io"
	"net/http"
)

const maxResponseBytes = 8 << 20

// HTTPClient returns the client that providers give to their SDKs. It turns every answer other than
// success into a *StatusError, because two of the SDKs drop Retry-After. So it follows no redirect
// either, which would carry a key header to another host.
func HTTPClient() *http.Client { return &http.Client{Transport: statusTransport{}} }

type statusTransport struct{}

func (statusTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	if response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body) // The status is enough without it.
	return nil, newStatusError(response, body)
}
