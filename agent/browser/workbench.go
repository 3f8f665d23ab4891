package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"
)

// Workbench is a browser with one page, for a script of Testhand's own. It never shows an app under test.
// The script sets the global "bench" to an object of functions.
type Workbench struct {
	browser *Browser
	page    target.SessionID
	bench   runtime.RemoteObjectID
}

// OpenWorkbench starts a browser and runs the script at an address, or with none in an empty page.
func OpenWorkbench(ctx context.Context, config Config, address, script string) (*Workbench, error) {
	b, err := Launch(ctx, config)
	if err != nil {
		return nil, err
	}
	w := &Workbench{browser: b}
	if err := w.load(ctx, address, script); err != nil {
		b.Close()
		return nil, err
	}
	return w, nil
}

func (w *Workbench) load(ctx context.Context, address, script string) error {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	if address == "" {
		// A file is a secure context, as codecs demand, and about:blank is not.
		path := filepath.Join(w.browser.process.profile, "workbench.html")
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return err
		}
		address = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
	}
	s, err := w.browser.NewSession(ctx)
	if err != nil {
		return err
	}
	if err := s.navigate(ctx, address); err != nil {
		return err
	}
	if err := s.until(ctx, func() bool { return s.current.main.url != "" && s.current.main.url != "about:blank" }); err != nil {
		return err
	}
	w.page = s.currentTab().id
	reply, err := send(s.conn, w.page, runtime.Evaluate, runtime.EvaluateParams{Expression: script + ";bench"}).wait(ctx, nil)
	if err != nil {
		return err
	}
	if reply.ExceptionDetails != nil {
		return errors.New(reply.Result.Description)
	}
	w.bench = reply.Result.ObjectID
	return nil
}

// Call awaits one of the script's functions, and decodes what it returns into result, unless that is nil.
func (w *Workbench) Call(ctx context.Context, result any, function string, args ...any) error {
	list, err := json.Marshal(append([]any{function}, args...))
	if err != nil {
		return err
	}
	reply, err := send(w.browser.conn, w.page, runtime.CallFunctionOn, runtime.CallFunctionOnParams{
		FunctionDeclaration: "function([name, ...args]) { return this[name](...args) }", ObjectID: w.bench,
		Arguments: []*runtime.CallArgument{{Value: list}}, ReturnByValue: new(true), AwaitPromise: new(true),
	}).wait(ctx, nil)
	switch {
	case err != nil:
		return err
	case reply.ExceptionDetails != nil:
		return fmt.Errorf("%s: %s", function, reply.Result.Description)
	case result == nil || len(reply.Result.Value) == 0:
		return nil
	}
	return json.Unmarshal(reply.Result.Value, result)
}

// Close ends the browser.
func (w *Workbench) Close() { w.browser.Close() }
