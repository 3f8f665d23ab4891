package notify

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"syscall"
	"time"

	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/origin"
)

// setback is a failure that another attempt may not meet, in words for people.
type setback string

func (s setback) Error() string { return string(s) }

func newTransport() *http.Transport {
	// An allowed name may lead anywhere, so the address is looked at once it is known.
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if origin.LinkLocal("http://" + address) {
			return refusal.Forbidden("", "The host's name leads to a link-local address, where no webhook may go.")
		}
		return nil
	}}
	return &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: dialer.DialContext, IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: 64 << 10}
}

func (s *Sender) post(ctx context.Context, to store.Destination, notice Notice) error {
	hook, err := s.Store.Hook(ctx, to.ID)
	if err != nil {
		return err
	}
	if _, err := allowedOrigin(ctx, s.Store, hook.URL); err != nil {
		return err
	}
	body, err := json.Marshal(notice)
	if to.Kind == store.Slack {
		body, err = json.Marshal(forSlack(notice))
	}
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, hook.URL, bytes.NewReader(body))
	if err != nil {
		return unreached(err)
	}
	request.Header = http.Header{"Content-Type": {"application/json"}, "User-Agent": {"Testhand"}, "Testhand-Delivery": {notice.ID}, "Testhand-Event": {notice.Event}}
	if hook.Secret != "" {
		at, mac := strconv.FormatInt(time.Now().Unix(), 10), hmac.New(sha256.New, []byte(hook.Secret))
		mac.Write(append([]byte(notice.ID+"."+at+"."), body...))
		request.Header.Set("Testhand-Timestamp", at)
		request.Header.Set("Testhand-Signature", fmt.Sprintf("sha256=%x", mac.Sum(nil)))
	}
	// A transport, unlike a client, follows no redirect.
	response, err := s.hooks.RoundTrip(request)
	if err != nil {
		return unreached(err)
	}
	response.Body.Close()
	return answered(response.StatusCode)
}

// unreached words only the errors that it knows: another may quote the URL, or an answer that repeats it.
func unreached(err error) error {
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return refused
	}
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return setback("Its certificate is not trusted: " + untrusted.Err.Error())
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return setback(fmt.Sprintf("It did not answer within %v.", attemptLimit))
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return setback("It could not be reached: " + network.Err.Error())
	}
	return setback("It gave no answer that could be read.")
}

func answered(status int) error {
	words := fmt.Sprintf("It answered %d %s.", status, http.StatusText(status))
	switch {
	case status/100 == 2:
		return nil
	case status/100 == 3:
		return refusal.Invalid("url", "%s Redirects are not followed: enter the final URL.", words)
	case status >= 500 || status == http.StatusRequestTimeout || status == http.StatusTooManyRequests:
		return setback(words)
	}
	return refusal.Invalid("url", "%s Check the URL and the secret.", words)
}
