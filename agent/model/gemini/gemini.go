// Package gemini asks Google's Gemini API.
package gemini

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strings"

	"google.golang.org/genai"

	"testhand/agent/model"
	"testhand/shared/run"
)

// The provider's own API, and the model that is used unless one is named.
const (
	DefaultURL   = "https://generativelanguage.googleapis.com"
	DefaultModel = "gemini-3.8-flash"
)

// Provider is a Gemini model.
type Provider struct {
	model  string
	models *genai.Models
}

// New returns a Provider. It sends nothing.
func New(ctx context.Context, endpoint model.Endpoint) (*Provider, error) {
	// The SDK fills whatever is left empty here from the environment, the key included.
	client, err := genai.NewClient(ctx, &genai.ClientConfig{
		Backend:     genai.BackendGeminiAPI,
		APIKey:      cmp.Or(endpoint.Key.Reveal(), "none"),
		HTTPClient:  model.HTTPClient(),
		HTTPOptions: genai.HTTPOptions{BaseURL: endpoint.URL},
	})
	if err != nil {
		return nil, fmt.Errorf("set up the Gemini client: %w", err)
	}
	return &Provider{endpoint.Model, client.Models}, nil
}

// Complete makes one call. Gemini caches a repeated prefix by itself.
func (p *Provider) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	parts := []*genai.Part{genai.NewPartFromText(request.Text)}
	for _, file := range request.Attached() {
		parts = append(parts, genai.NewPartFromBytes(file.Data, file.MediaType))
	}
	config := &genai.GenerateContentConfig{
		MaxOutputTokens:       int32(min(request.MaxOutputTokens, math.MaxInt32)),
		ResponseMIMEType:      "application/json",
		AutomaticContinuation: new(false),
		// Not ResponseJsonSchema, which sorts the properties: the model writes them in the order that it is given.
		HTTPOptions: &genai.HTTPOptions{ExtraBody: map[string]any{
			"generationConfig": map[string]any{"responseJsonSchema": request.Schema},
		}},
	}
	if request.System != "" {
		config.SystemInstruction = genai.NewContentFromText(request.System, genai.RoleUser)
	}
	response, err := p.models.GenerateContent(ctx, p.model, []*genai.Content{genai.NewContentFromParts(parts, genai.RoleUser)}, config)
	if err != nil {
		return model.Reply{}, err
	}
	return read(response)
}

func read(response *genai.GenerateContentResponse) (model.Reply, error) {
	var reply model.Reply
	if u := response.UsageMetadata; u != nil {
		reply.Usage = run.Usage{InputTokens: int(u.PromptTokenCount), OutputTokens: int(u.CandidatesTokenCount + u.ThoughtsTokenCount)}
	}
	if feedback := response.PromptFeedback; feedback != nil && feedback.BlockReason != "" {
		return reply, fmt.Errorf("%w: %s", model.ErrRefused, feedback.BlockReason)
	}
	if len(response.Candidates) == 0 || response.Candidates[0] == nil {
		return reply, nil
	}
	candidate := response.Candidates[0]
	switch candidate.FinishReason {
	case genai.FinishReasonStop, "":
	case genai.FinishReasonMaxTokens, genai.FinishReasonContinuation:
		return reply, model.ErrCutOff
	default:
		return reply, fmt.Errorf("%w: %s", model.ErrRefused, candidate.FinishReason)
	}
	if candidate.Content != nil {
		// Not response.Text, which logs warnings.
		var text strings.Builder
		for _, part := range candidate.Content.Parts {
			if part != nil && !part.Thought {
				text.WriteString(part.Text)
			}
		}
		reply.Text = text.String()
	}
	return reply, nil
}
