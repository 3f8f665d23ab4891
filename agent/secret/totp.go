package secret

import (
	"strings"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
)

// oneTimeCode gives no error, because those of the URL parser quote the seed.
func oneTimeCode(seed string, now time.Time) (string, bool) {
	key, options, ok := parseSeed(seed)
	if !ok {
		return "", false
	}
	code, err := totp.GenerateCodeCustom(key, now, options)
	return code, err == nil
}

// parseSeed returns a seed's bare base32 key, and the settings that its URL gives.
func parseSeed(seed string) (key string, options totp.ValidateOpts, ok bool) {
	if strings.Contains(seed, ":") {
		url, err := otp.NewKeyFromURL(seed)
		if err != nil || !strings.EqualFold(url.Type(), "totp") || url.Digits() < 0 || url.Digits() > 10 {
			return "", options, false
		}
		seed = url.Secret()
		options = totp.ValidateOpts{Period: uint(url.Period()), Digits: url.Digits(), Algorithm: url.Algorithm(), Encoder: url.Encoder()}
	}
	key = strings.TrimRight(strings.Join(strings.Fields(strings.ReplaceAll(seed, "-", " ")), ""), "=")
	return key, options, key != ""
}
