package servertest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gorilla/websocket"
)

// Client calls the API as one caller, and keeps cookies as a browser does. In a path, {project} is the server's Project.
type Client struct {
	UserID, Token string
	// Header goes with every request.
	Header http.Header

	server *Server
	http   *http.Client
}

// Reply is the server's answer.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
}

// Client returns a caller with a token, or with none nobody.
func (s *Server) Client(token string) *Client {
	jar, err := cookiejar.New(nil)
	must(s.t, err)
	c := &Client{Token: token, Header: http.Header{}, server: s, http: &http.Client{Jar: jar, Timeout: 2 * time.Minute}}
	if token != "" {
		c.Header.Set("Authorization", "Bearer "+token)
	}
	return c
}

func (c *Client) address(path string) string {
	return c.server.URL + strings.ReplaceAll(path, "{project}", c.server.Project)
}

// Do sends a request. A body of bytes goes as it is, and any other as JSON.
func (c *Client) Do(method, path string, body any) Reply {
	t := c.server.t
	t.Helper()
	content, raw := body.([]byte)
	header := c.Header.Clone()
	if !raw && body != nil {
		var err error
		content, err = json.Marshal(body)
		must(t, err)
		header.Set("Content-Type", "application/json")
	}
	request, err := http.NewRequestWithContext(t.Context(), method, c.address(path), bytes.NewReader(content))
	must(t, err)
	request.Header = header
	response, err := c.http.Do(request)
	must(t, err)
	defer response.Body.Close()
	content, err = io.ReadAll(response.Body)
	must(t, err)
	return Reply{response.StatusCode, response.Header, content}
}

// Must is Do for a request that must succeed.
func (c *Client) Must(method, path string, body any) Reply {
	c.server.t.Helper()
	reply := c.Do(method, path, body)
	if reply.Status/100 != 2 {
		c.server.t.Fatalf("%s %s: %d %s", method, path, reply.Status, reply.Body)
	}
	return reply
}

// Call is Must, and decodes the reply.
func Call[T any](c *Client, method, path string, body any) (result T) {
	c.server.t.Helper()
	must(c.server.t, json.Unmarshal(c.Must(method, path, body).Body, &result))
	return result
}

// Refused is Do for a request that must get that status and, unless field is empty, name that field of its body.
func (c *Client) Refused(status int, field, method, path string, body any) Reply {
	c.server.t.Helper()
	reply := c.Do(method, path, body)
	var problem huma.ErrorModel
	named := field == "" || json.Unmarshal(reply.Body, &problem) == nil &&
		slices.ContainsFunc(problem.Errors, func(detail *huma.ErrorDetail) bool { return detail.Location == "body."+field })
	if reply.Status != status || !named {
		c.server.t.Errorf("%s %s: got %d %s, want %d for %q", method, path, reply.Status, reply.Body, status, field)
	}
	return reply
}

// Dial opens a WebSocket that closes with the test.
func (c *Client) Dial(path string) *websocket.Conn {
	t := c.server.t
	t.Helper()
	dialer := websocket.Dialer{Jar: c.http.Jar}
	conn, response, err := dialer.DialContext(t.Context(), "ws"+strings.TrimPrefix(c.address(path), "http"), c.Header)
	if response != nil {
		defer response.Body.Close()
		if err != nil {
			body, _ := io.ReadAll(response.Body)
			t.Fatalf("%s: %d %s", path, response.StatusCode, body)
		}
	}
	must(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}
