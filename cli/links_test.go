//go:build unix

package cli_test

import (
	"bufio"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// borrowCertificate writes httptest's certificate for loopback and its key, and returns a client that trusts it.
func (w workplace) borrowCertificate() *http.Client {
	lender := httptest.NewTLSServer(http.NotFoundHandler())
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	if err != nil {
		w.Fatal(err)
	}
	w.write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))
	w.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	return lender.Client()
}

func TestSettingUpAndGettingBackInOverTLS(t *testing.T) {
	w := newWorkplace(t, "")
	client := w.borrowCertificate()
	serve, _ := w.command("TESTHAND_ROBOTS=0", "serve", "--listen", "127.0.0.1:0", "--tls-cert", "cert.pem", "--tls-key", "key.pem")
	serve.Stdout, serve.Stderr = nil, t.Output()
	output, err := serve.StdoutPipe()
	if err == nil {
		err = serve.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer serve.Wait()                          //nolint:errcheck // How it ends is not this test's concern.
	defer serve.Process.Signal(syscall.SIGTERM) //nolint:errcheck // It may have ended.

	link := regexp.MustCompile(`(\S+)/link#(\S+)`)
	var setUp []string
	for lines := bufio.NewScanner(output); setUp == nil; setUp = link.FindStringSubmatch(lines.Text()) {
		if !lines.Scan() {
			t.Fatal("serve printed no link")
		}
	}
	use := func(found []string) {
		t.Helper()
		if found == nil {
			t.Fatal("there is no link")
		}
		body := fmt.Sprintf(`{"token": %q, "email": "a@example.com", "password": "a long enough password"}`, found[2])
		reply, err := client.Post(setUp[1]+"/api/link/use", "application/json", strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		defer reply.Body.Close()
		if cookies := reply.Cookies(); len(cookies) != 1 || !cookies[0].Secure {
			t.Errorf("got %s, with the cookies %v", reply.Status, cookies)
		}
	}
	use(setUp)
	use(link.FindStringSubmatch(w.run(0, "serve", "--reset-password", "A@example.com")))
	w.run(2, "serve", "--reset-password", "b@example.com")
}
