package agent

import (
	"context"
	"errors"
	"net/http"
	"net/url"

	"testhand/shared/protocol"
)

const requestTries = 8

// request asks the server for something of the run's, by its path under the run.
func (j *job) request(ctx context.Context, method, path string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, j.robot.config.Server+protocol.RunsPath+url.PathEscape(j.Run)+path, nil)
	if err != nil {
		return nil, refusal{err}
	}
	request.Header = j.robot.identity()
	// A transport follows no redirect, so the token goes nowhere else.
	return (&http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: j.robot.config.TLS, DisableKeepAlives: true}).RoundTrip(request)
}

// statusError is a refusal, unless the server itself is in trouble.
func statusError(reply *http.Response, said string) error {
	err := errors.New("the server answered " + said)
	if reply.StatusCode < http.StatusInternalServerError {
		return refusal{err}
	}
	return err
}

// persist repeats a request until it works or is refused, a few times at most.
func persist(ctx context.Context, try func() error) error {
	var pauses backoff
	for n := 1; ; n++ {
		err := try()
		if _, final := errors.AsType[refusal](err); err == nil || final || n == requestTries || ctx.Err() != nil {
			return err
		}
		pauses.wait(ctx)
	}
}
