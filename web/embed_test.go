package web_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"testhand/web"
)

func get(t *testing.T, path, encodings string) *httptest.ResponseRecorder {
	t.Helper()
	app, err := web.Load()
	if err != nil {
		t.Fatal(err)
	}
	request, reply := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", encodings)
	app.ServeHTTP(reply, request)
	return reply
}

func TestEveryScreenGetsThePageWithANonceOfItsOwn(t *testing.T) {
	seen := map[string]bool{}
	for _, path := range []string{"/", "/index.html", "/p/1/cases/2"} {
		reply := get(t, path, "")
		policy := reply.Header().Get("Content-Security-Policy")
		nonce := regexp.MustCompile(`'nonce-(\w+)'`).FindStringSubmatch(policy)
		if nonce == nil || seen[nonce[1]] || !strings.Contains(reply.Body.String(), `nonce="`+nonce[1]+`"`) {
			t.Fatalf("%s: the policy %q has no new nonce that the page has too:\n%s", path, policy, reply.Body)
		}
		seen[nonce[1]] = true
		if strings.Contains(policy, "unsafe") || reply.Header().Get("Cache-Control") != "no-store" {
			t.Errorf("%s: headers %v", path, reply.Header())
		}
	}
}

func TestAssetsAreCompressedAndKeptForGood(t *testing.T) {
	script := regexp.MustCompile(`/assets/[\w-]+\.js`).FindString(get(t, "/", "").Body.String())
	plain, zipped := get(t, script, ""), get(t, script, "gzip, br")
	if header := zipped.Header(); header.Get("Content-Encoding") != "gzip" || !strings.Contains(header.Get("Cache-Control"), "immutable") ||
		!strings.Contains(header.Get("Content-Type"), "javascript") {
		t.Fatalf("headers %v", header)
	}
	reader, err := gzip.NewReader(zipped.Body)
	if err != nil {
		t.Fatal(err)
	}
	if unzipped, err := io.ReadAll(reader); err != nil || string(unzipped) != plain.Body.String() {
		t.Errorf("the compressed script differs from the plain one (%v)", err)
	}
}

func TestAnAssetOfAnotherBuildIsNotFound(t *testing.T) {
	if reply := get(t, "/assets/gone-12345678.js", ""); reply.Code != http.StatusNotFound {
		t.Errorf("status %d", reply.Code)
	}
}
