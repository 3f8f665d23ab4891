package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"testhand/agent/browser"
	"testhand/agent/model"
	"testhand/server/blob"
	"testhand/server/client"
	"testhand/server/queue"
	"testhand/server/store"
	"testhand/shared/report"
	"testhand/shared/vault"
)

const examLimit = 90 * time.Second

type doctorCommand struct {
	Server string `placeholder:"URL" help:"A server to try, with the token in TESTHAND_TOKEN."`
	Redis  string `placeholder:"URL" help:"A Redis to try."`
	serviceFlags
	programFlags
	vaultFlags
	modelFlags
}

// Run exits with 1 if anything that is set does not work.
func (c doctorCommand) Run(ctx context.Context) (verdict error) {
	for _, exam := range []struct {
		name   string
		set    bool
		try    func(context.Context) (string, error)
		advice string
	}{
		{"browser", true, c.tryBrowser, "Install Chrome, Chromium or Edge, or name its program with --browser. If it has no sandbox, install chromium-sandbox or, in a container, add --browser-arg=--no-sandbox. A server with --robots 0 needs none."},
		{"server", c.Server != "", c.tryServer, "Check the address, and that TESTHAND_TOKEN holds an API token. Settings, Robots shows each robot's state."},
		{"database", c.Database != "", c.tryDatabase, "Check the address and the password, and that the database has been created."},
		{"s3", c.S3 != "", c.tryS3, "Check the address, that the bucket exists, and TESTHAND_S3_ACCESS_KEY and TESTHAND_S3_SECRET_KEY."},
		{"redis", c.Redis != "", c.tryRedis, "Check the address and the password, and that it is Redis 7 or later. Runs go on without it, but live updates do not cross servers."},
		{"vault", c.Vault != "", c.tryVault, "Check the address, that Vault is unsealed, and that the token or the role has a policy from configs/vault."},
		{"model", c.Model != "" || c.ModelURL != "", c.tryModel, "Check the model's name, its key and --model-url. The key's account needs credit."},
	} {
		if !exam.set {
			fmt.Printf("-     %-8s not set: --%[1]s\n", exam.name)
			continue
		}
		limited, cancel := context.WithTimeout(ctx, examLimit)
		finding, err := exam.try(limited)
		if cancel(); err != nil {
			verdict = exitCode(1)
			fmt.Printf("FAIL  %-8s %s\n%15s%s\n", exam.name, report.Line(strings.ReplaceAll(err.Error(), "\n", "; ")), "", exam.advice)
		} else {
			fmt.Printf("ok    %-8s %s\n", exam.name, report.Line(finding))
		}
	}
	return verdict
}

func (c doctorCommand) tryBrowser(ctx context.Context) (string, error) {
	var config browser.Config
	if err := c.find(&config); err != nil {
		return "", err
	}
	launched, err := browser.Launch(ctx, config)
	if err != nil {
		return "", err
	}
	defer launched.Close()
	session, err := launched.NewSession(ctx)
	if err == nil {
		_, err = session.TakePicture(ctx).Data(ctx)
	}
	return launched.Version + " at " + config.Path, err
}

func (c doctorCommand) tryServer(ctx context.Context) (string, error) {
	api, err := client.New(c.Server, os.Getenv("TESTHAND_TOKEN"))
	if err != nil {
		return "", err
	}
	if err := api.Do(ctx, http.MethodGet, "/readyz", nil); err != nil {
		return "", err
	}
	pools, err := client.Call[[]store.Pool](ctx, api, http.MethodGet, "/api/pools", nil)
	robots := 0
	for _, pool := range pools {
		if robots += pool.Robots; pool.Obstacle != "" {
			err = errors.Join(err, fmt.Errorf("a robot of the pool %s takes no runs, as %s", pool.Name, pool.Obstacle))
		} else if pool.Robots == 0 && pool.Queued > 0 {
			err = errors.Join(err, fmt.Errorf("the pool %s has %s waiting, and no robot", pool.Name, report.Plural(pool.Queued, "run")))
		}
	}
	if err == nil && robots == 0 {
		err = errors.New("it answers, but no robot is online")
	}
	return report.Plural(robots, "robot") + " online", err
}

func (c doctorCommand) tryDatabase(ctx context.Context) (string, error) {
	return "PostgreSQL answers", store.Reach(ctx, c.Database)
}

func (c doctorCommand) tryS3(ctx context.Context) (string, error) {
	bucket, err := blob.OpenS3(ctx, c.bucket())
	if err != nil {
		return "", err
	}
	return "the bucket is there", bucket.Close()
}

func (c doctorCommand) tryRedis(ctx context.Context) (string, error) {
	line, err := queue.OpenRedis(c.Redis)
	if err != nil {
		return "", err
	}
	defer line.Close()
	// No pool can have this name.
	const pool = "the doctor's"
	if err = line.Publish(ctx, pool, false, "try"); err == nil {
		_, err = line.Receive(ctx, pool, 100)
	}
	return "streams work", err
}

// tryVault asks for something that need not exist: a policy refuses what is outside it even then.
func (c doctorCommand) tryVault(ctx context.Context) (string, error) {
	secrets, err := c.open("TESTHAND_VAULT")
	if err != nil {
		return "", err
	}
	defer secrets.Close()
	if _, err := secrets.Read(ctx, "doctor", "doctor"); err == nil || errors.Is(err, vault.ErrNotFound) {
		return "it may read credentials, as a robot must and a server must not", nil
	} else if !errors.Is(err, vault.ErrDenied) {
		return "", err
	}
	_, err = secrets.List(ctx, "doctor")
	return "it may list credentials and not read them, which suits a server and not a robot", err
}

func (c doctorCommand) tryModel(ctx context.Context) (string, error) {
	asked, err := c.client(ctx)
	if err != nil {
		return "", err
	}
	request := model.Request{
		System: "You answer in JSON.", Text: "Set ok to true.", SchemaName: "doctor",
		Schema: json.RawMessage(`{"type":"object","properties":{"ok":{"type":"boolean"}},"required":["ok"],"additionalProperties":false}`),
	}
	_, err = asked.Ask(ctx, request, func(text string) error { return json.Unmarshal([]byte(text), &struct{ OK bool }{}) })
	return asked.Name() + " answers", err
}
