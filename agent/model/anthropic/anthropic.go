// Package anthropic asks Anthropic's Messages API.
package anthropic

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"time"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/param"

	"testhand/agent/model"
	"testhand/shared/run"
)

// The provider's own API, and the model that is used unless one is named.
const (
	DefaultURL   = "https://api.anthropic.com"
	DefaultModel = "claude-haiku-5-5"
)

// Provider is a Claude model.
type Provider struct {
	model    string
	messages sdk.MessageService
}

// New returns a Provider. It sends nothing.
func New(endpoint model.Endpoint) *Provider {
	// Unlike the SDK's whole client, the service alone reads no variable or profile, and links in far less.
	return &Provider{endpoint.Model, sdk.NewMessageService(
		option.WithBaseURL(endpoint.URL),
		option.WithAPIKey(endpoint.Key.Reveal()),
		option.WithHTTPClient(model.HTTPClient()),
		option.WithMaxRetries(0),
		// The context's deadline is the real one. With no timeout here, the SDK refuses large token limits.
		option.WithRequestTimeout(24*time.Hour),
	)}
}

// Complete makes one call, with the system text marked for the cache.
func (p *Provider) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	blocks := []sdk.ContentBlockParamUnion{sdk.NewTextBlock(request.Text)}
	for _, file := range request.Attached() {
		if data := base64.StdEncoding.EncodeToString(file.Data); file.IsPicture() {
			blocks = append(blocks, sdk.NewImageBlockBase64(file.MediaType, data))
		} else {
			blocks = append(blocks, sdk.NewDocumentBlock(sdk.Base64PDFSourceParam{Data: data}))
		}
	}
	// The SDK's field for the schema is a map, which would sort the properties.
	format, err := json.Marshal(map[string]any{"type": "json_schema", "schema": request.Schema})
	if err != nil {
		return model.Reply{}, err
	}
	params := sdk.MessageNewParams{
		Model:        p.model,
		MaxTokens:    int64(request.MaxOutputTokens),
		Messages:     []sdk.MessageParam{sdk.NewUserMessage(blocks...)},
		OutputConfig: sdk.OutputConfigParam{Format: param.Override[sdk.JSONOutputFormatParam](json.RawMessage(format))},
	}
	if request.System != "" {
		params.System = []sdk.TextBlockParam{{Text: request.System, CacheControl: sdk.NewCacheControlEphemeralParam()}}
	}
	message, err := p.messages.New(ctx, params)
	if err != nil || message == nil {
		return model.Reply{}, err
	}
	return read(message)
}

func read(message *sdk.Message) (model.Reply, error) {
	u := message.Usage
	reply := model.Reply{Usage: run.Usage{
		InputTokens:  int(u.InputTokens + u.CacheReadInputTokens + u.CacheCreationInputTokens),
		OutputTokens: int(u.OutputTokens),
	}}
	switch message.StopReason {
	case sdk.StopReasonRefusal:
		return reply, fmt.Errorf("%w: %s", model.ErrRefused, cmp.Or(message.StopDetails.Explanation, "no reason given"))
	case sdk.StopReasonMaxTokens, sdk.StopReasonModelContextWindowExceeded, sdk.StopReasonPauseTurn:
		return reply, model.ErrCutOff
	}
	for _, block := range message.Content {
		if block.Type == "text" {
			reply.Text += block.Text
		}
	}
	return reply, nil
}
