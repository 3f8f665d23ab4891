package agent

import (
	"testhand/agent/runner"
	"testhand/shared/origin"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

// restrict keeps a run to the hosts that the robot allows. The browser enforces that; an app that is plainly
// out of bounds is refused here, to say why.
func (r *Robot) restrict(config *runner.Config) error {
	allowed, asked := r.config.AllowedHosts, &config.Browser.AllowedHosts
	if asked.Empty() {
		*asked = allowed
	} else if beyond := allowed.Lacks(*asked); !allowed.Empty() && !beyond.Empty() {
		return blocked(run.NotAllowed, "The run's allowed hosts include %s, which the robot %s may not reach. Take that out, or use another pool.", beyond, r.config.Name)
	}
	for name, address := range config.Parameters {
		if !testcase.IsBaseURL(name) {
			continue
		}
		if !r.config.AllowLinkLocal && origin.LinkLocal(address) {
			return blocked(run.NotAllowed, "The app's address is link-local or a cloud's metadata service, which the robot %s does not reach.", r.config.Name)
		}
		if app, web := origin.Of(address); web && !allowed.Empty() && !allowed.Allows(app) {
			return blocked(run.NotAllowed, "The robot %s may not reach %s. Use another pool, or ask an administrator to add it to the robot's allowed hosts.", r.config.Name, app)
		}
	}
	return nil
}
