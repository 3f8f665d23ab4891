// Package client calls a server's API, for the command line and for coding agents.
package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"testhand/server/refusal"
	"testhand/server/store"
)

// Client speaks for one token.
type Client struct {
	base, token string
	http        *http.Client
}

// New returns a Client of the server at an address. It sends nothing.
func New(address, token string) (*Client, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil {
		return nil, errors.New("write the server's address like https://testhand.example.com")
	}
	if token == "" {
		return nil, errors.New("the server needs a token: make one under Settings, and put it in TESTHAND_TOKEN")
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	// A server that has frozen still takes connections.
	transport.MaxIdleConnsPerHost, transport.ResponseHeaderTimeout = 16, outage
	return &Client{base: strings.TrimSuffix(address, "/"), token: token, http: &http.Client{Transport: transport}}, nil
}

// URL returns the whole address of a path.
func (c *Client) URL(path string) string { return c.base + path }

// Open makes a request, and returns its reply's body. A body is an io.Reader, nil, or a value for JSON.
// The server's objection is a *refusal.Error.
func (c *Client) Open(ctx context.Context, method, path string, body any) (io.ReadCloser, error) {
	content, raw := body.(io.Reader)
	if !raw && body != nil {
		text, err := json.Marshal(body)
		if err != nil {
			return nil, err
		}
		content = bytes.NewReader(text)
	}
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, content)
	if err != nil {
		return nil, err
	}
	request.Header = c.header()
	request.Header.Set("Content-Type", map[bool]string{true: "application/octet-stream", false: "application/json"}[raw])
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	return nil, objection(response)
}

func (c *Client) header() http.Header { return http.Header{"Authorization": {"Bearer " + c.token}} }

func objection(response *http.Response) error {
	var problem struct {
		Detail string
		Errors []struct{ Location, Message string }
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&problem) // A proxy may answer with anything.
	refused := &refusal.Error{Status: response.StatusCode, Message: cmp.Or(problem.Detail, "the server answered "+response.Status)}
	if len(problem.Errors) > 0 {
		refused.Field, refused.Message = strings.TrimPrefix(problem.Errors[0].Location, "body."), problem.Errors[0].Message
	}
	return refused
}

// Do makes a request whose reply does not matter.
func (c *Client) Do(ctx context.Context, method, path string, body any) error {
	reply, err := c.Open(ctx, method, path, body)
	if err != nil {
		return err
	}
	return reply.Close()
}

// Call makes a request that is answered with JSON.
func Call[T any](ctx context.Context, c *Client, method, path string, body any) (value T, err error) {
	reply, err := c.Open(ctx, method, path, body)
	if err != nil {
		return value, err
	}
	defer reply.Close()
	text, err := io.ReadAll(reply)
	if err == nil {
		err = json.Unmarshal(text, &value)
	}
	return value, err
}

// Project returns the path of the project with this name or ID or, with no name, of the token's only project.
func (c *Client) Project(ctx context.Context, name string) (string, error) {
	projects, err := Call[[]store.Project](ctx, c, http.MethodGet, "/api/projects", nil)
	if err != nil {
		return "", err
	}
	var names []string
	for _, p := range projects {
		names = append(names, fmt.Sprintf("%q", p.Name))
	}
	projects = slices.DeleteFunc(projects, func(p store.Project) bool { return name != "" && p.ID != name && !strings.EqualFold(p.Name, name) })
	switch {
	case len(names) == 0:
		return "", errors.New("the token has no project: ask an administrator to add you to one")
	case len(projects) != 1:
		return "", fmt.Errorf("choose a project with --project: %s", strings.Join(names, ", "))
	}
	return "/api/projects/" + projects[0].ID, nil
}
