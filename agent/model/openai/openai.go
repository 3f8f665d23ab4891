// Package openai asks OpenAI, or any server that offers its Chat Completions API.
package openai

import (
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"strings"

	sdk "github.com/sashabaranov/go-openai"

	"testhand/agent/model"
	"testhand/shared/run"
)

// The provider's own API, and the model that is used there unless one is named.
const (
	DefaultURL   = "https://api.openai.com/v1"
	DefaultModel = "gpt-6-luna"
)

// Provider is a model behind the Chat Completions API.
type Provider struct {
	model  string
	client *sdk.Client
	// byOpenAI picks the name of the token limit: OpenAI's models refuse max_tokens, wherever they are hosted,
	// and other servers refuse or ignore max_completion_tokens.
	byOpenAI bool
}

// New returns a Provider. It sends nothing.
func New(endpoint model.Endpoint) *Provider {
	config := sdk.DefaultConfig(endpoint.Key.Reveal())
	config.BaseURL = strings.TrimRight(endpoint.URL, "/")
	config.HTTPClient = model.HTTPClient()
	byOpenAI := config.BaseURL == DefaultURL || regexp.MustCompile(`^(gpt-|o)\d`).MatchString(endpoint.Model)
	return &Provider{endpoint.Model, sdk.NewClientWithConfig(config), byOpenAI}
}

// Complete makes one call. These servers cache a repeated prefix by themselves.
func (p *Provider) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	for _, file := range request.Files {
		if !file.IsPicture() {
			return model.Reply{}, errors.New("it cannot be sent a PDF: attach the text or pictures of it instead")
		}
	}
	chat := sdk.ChatCompletionRequest{
		Model:    p.model,
		Messages: messages(request),
		ResponseFormat: &sdk.ChatCompletionResponseFormat{
			Type:       sdk.ChatCompletionResponseFormatTypeJSONSchema,
			JSONSchema: &sdk.ChatCompletionResponseFormatJSONSchema{Name: cmp.Or(request.SchemaName, "reply"), Schema: request.Schema, Strict: true},
		},
	}
	if p.byOpenAI {
		chat.MaxCompletionTokens = request.MaxOutputTokens
	} else {
		chat.MaxTokens = request.MaxOutputTokens //nolint:staticcheck // Deprecated only at OpenAI.
	}
	response, err := p.client.CreateChatCompletion(ctx, chat)
	if err != nil {
		return model.Reply{}, err
	}
	return read(response)
}

func messages(request model.Request) []sdk.ChatCompletionMessage {
	// Plain text where possible: not every server takes a list of parts.
	user := sdk.ChatCompletionMessage{Role: sdk.ChatMessageRoleUser, Content: request.Text}
	if files := request.Attached(); len(files) > 0 {
		user.Content, user.MultiContent = "", []sdk.ChatMessagePart{{Type: sdk.ChatMessagePartTypeText, Text: request.Text}}
		for _, file := range files {
			image := &sdk.ChatMessageImageURL{URL: "data:" + file.MediaType + ";base64," + base64.StdEncoding.EncodeToString(file.Data)}
			user.MultiContent = append(user.MultiContent, sdk.ChatMessagePart{Type: sdk.ChatMessagePartTypeImageURL, ImageURL: image})
		}
	}
	if request.System == "" {
		return []sdk.ChatCompletionMessage{user}
	}
	return []sdk.ChatCompletionMessage{{Role: sdk.ChatMessageRoleSystem, Content: request.System}, user}
}

func read(response sdk.ChatCompletionResponse) (model.Reply, error) {
	reply := model.Reply{Usage: run.Usage{InputTokens: response.Usage.PromptTokens, OutputTokens: response.Usage.CompletionTokens}}
	if len(response.Choices) == 0 {
		return reply, nil
	}
	choice := response.Choices[0]
	switch {
	case choice.Message.Refusal != "" || choice.FinishReason == sdk.FinishReasonContentFilter:
		return reply, fmt.Errorf("%w: %s", model.ErrRefused, cmp.Or(choice.Message.Refusal, string(choice.FinishReason)))
	case choice.FinishReason == sdk.FinishReasonLength:
		return reply, model.ErrCutOff
	}
	reply.Text = choice.Message.Content
	return reply, nil
}
