package browser

import (
	"slices"
	"strings"
	"testing"

	"testhand/shared/origin"
)

func TestLinkLocalHostsAreRefusedInTheOneListOfResolverRules(t *testing.T) {
	hosts, _ := origin.ParseHosts([]string{"169.254.169.254"})
	config := Config{RefuseLinkLocal: true, Args: []string{resolverRules + "MAP app.test 127.0.0.1"}, Settings: Settings{AllowedHosts: hosts}}
	lists := slices.DeleteFunc(config.arguments(), func(arg string) bool { return !strings.HasPrefix(arg, resolverRules) })
	if len(lists) != 1 || !strings.HasSuffix(lists[0], ",MAP app.test 127.0.0.1") {
		t.Fatalf("got %q", lists)
	}
	for _, host := range []string{nowhere, "169.254.*", "[fe8?:*", "[::ffff:a9fe:*", "metadata.google.internal", "metadata.google.internal."} {
		if !strings.Contains(lists[0], "MAP "+host+" ~NOTFOUND,") {
			t.Errorf("%s is not refused", host)
		}
	}
	if why := config.objection("http://169.254.169.254/"); why != LinkLocal {
		t.Errorf("allowing the host gave %q", why)
	}
	if open := (Config{}); len(open.arguments()) > 0 || open.objection("http://169.254.169.254/") != "" {
		t.Error("a browser that may reach link-local addresses refuses them")
	}
}
