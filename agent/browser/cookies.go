package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/storage"
)

// Cookie is what can be said of a cookie without its value.
type Cookie struct {
	Name, Domain, Path, SameSite string
	Secure, HTTPOnly             bool
	// Lifetime is zero for a cookie that ends with the session.
	Lifetime time.Duration
	// Holds reports whether the value is just this text.
	Holds func(text string) bool
}

// Cookies lists the session's cookies.
func (s *Session) Cookies(ctx context.Context) ([]Cookie, error) {
	stored, err := send(s.conn, "", storage.GetCookies, storage.GetCookiesParams{BrowserContextID: s.id}).wait(ctx, nil)
	var cookies []Cookie
	for _, c := range stored.Cookies {
		cookie := Cookie{
			Name: c.Name, Domain: c.Domain, Path: c.Path, SameSite: string(c.SameSite), Secure: c.Secure, HTTPOnly: c.HTTPOnly,
			Holds: func(text string) bool { return c.Value == text },
		}
		if !c.Session {
			cookie.Lifetime = time.Until(time.Unix(int64(c.Expires), 0))
		}
		cookies = append(cookies, cookie)
	}
	return cookies, err
}
