package model_test

import (
	"context"
	"fmt"

	"testhand/agent/model"
	"testhand/agent/model/anthropic"
	"testhand/agent/model/gemini"
	"testhand/agent/model/openai"
)

// answer is what a server sends.
type answer struct {
	status int
	body   string
	header map[string]string
}

// dialect is one provider's API, as its documentation gives it.
type dialect struct {
	open func(context.Context, model.Endpoint) (model.Provider, error)
	// path, keyHeader and sent describe the contract suite's request.
	path, keyHeader string
	sent            []string
	// Each of these used 30 tokens of input and 7 of output.
	good            answer
	refused, cutOff []answer
	// limited asks for a wait of 7 s.
	limited, overloaded, badRequest answer
	wrongKey, unknownModel, unpaid  answer
}

func dialects() map[string]dialect {
	return map[string]dialect{"gemini": geminiDialect(), "anthropic": anthropicDialect(), "openai": openaiDialect()}
}

func geminiDialect() dialect {
	const usage = `"usageMetadata":{"promptTokenCount":30,"cachedContentTokenCount":20,"candidatesTokenCount":3,"thoughtsTokenCount":4}`
	reply := func(finish string) answer {
		return answer{status: 200, body: fmt.Sprintf(`{"candidates":[{"finishReason":%q,"continuationToken":"AA==","content":{"role":"model",
			"parts":[{"text":"Hmm.","thought":true},{"text":%q}]}}],%s}`, finish, good, usage)}
	}
	failure := func(status int, name, message, details string) answer {
		return answer{status: status, body: fmt.Sprintf(`{"error":{"code":%d,"message":%q,"status":%q,"details":[%s]}}`, status, message, name, details)}
	}
	return dialect{
		open: func(ctx context.Context, e model.Endpoint) (model.Provider, error) { return gemini.New(ctx, e) },
		path: "/base/v1/models/m:generateContent", keyHeader: "X-Goog-Api-Key",
		sent: []string{
			`"systemInstruction":{"parts":[{"text":"rules"}]`, `{"text":"step"}`, `{"inlineData":{"data":"anBn","mimeType":"image/jpeg"}}`,
			`"responseJsonSchema":` + schema, `"responseMimeType":"application/json"`, `"maxOutputTokens":30000`,
		},
		good:    reply("STOP"),
		refused: []answer{reply("SAFETY"), {status: 200, body: `{"promptFeedback":{"blockReason":"PROHIBITED_CONTENT"},` + usage + `}`}},
		cutOff:  []answer{reply("MAX_TOKENS"), reply("CONTINUATION")},
		limited: failure(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota.",
			`{"@type":"type.googleapis.com/google.rpc.Help"},{"@type":"type.googleapis.com/google.rpc.RetryInfo","retryDelay":"7s"}`),
		overloaded:   failure(503, "UNAVAILABLE", "The model is overloaded.", ""),
		badRequest:   failure(400, "INVALID_ARGUMENT", "Too long.", ""),
		wrongKey:     failure(400, "INVALID_ARGUMENT", "API key not valid.", `{"@type":"type.googleapis.com/google.rpc.ErrorInfo","reason":"API_KEY_INVALID"}`),
		unknownModel: failure(404, "NOT_FOUND", "models/m is not found.", ""),
		unpaid:       failure(402, "RESOURCE_EXHAUSTED", "No credit is left.", ""),
	}
}

func anthropicDialect() dialect {
	reply := func(stop string) answer {
		return answer{status: 200, body: fmt.Sprintf(`{"id":"msg_1","type":"message","role":"assistant","model":"m","stop_reason":%q,
			"content":[{"type":"thinking","thinking":"Hmm.","signature":"s"},{"type":"text","text":%q}],
			"usage":{"input_tokens":5,"cache_read_input_tokens":15,"cache_creation_input_tokens":10,"output_tokens":7}}`, stop, good)}
	}
	failure := func(status int, kind, message, code string) answer {
		return answer{status: status, body: fmt.Sprintf(`{"type":"error","error":{"type":%q,"message":%q,"details":{"error_code":%q}}}`, kind, message, code)}
	}
	return dialect{
		open: func(_ context.Context, e model.Endpoint) (model.Provider, error) { return anthropic.New(e), nil },
		path: "/base/v1/messages", keyHeader: "Authorization",
		sent: []string{
			`"system":[{"text":"rules","cache_control":{"type":"ephemeral"}`, `"text":"step"`, `{"data":"anBn","media_type":"image/jpeg","type":"base64"}`,
			`"output_config":{"format":{"schema":` + schema + `,"type":"json_schema"}}`, `"max_tokens":30000`, `"model":"m"`,
		},
		good:         reply("end_turn"),
		refused:      []answer{reply("refusal")},
		cutOff:       []answer{reply("max_tokens"), reply("model_context_window_exceeded")},
		limited:      failure(429, "rate_limit_error", "Slow down.", "").with("Retry-After", "7"),
		overloaded:   failure(529, "overloaded_error", "Overloaded", ""),
		badRequest:   failure(400, "invalid_request_error", "Too long.", ""),
		wrongKey:     failure(401, "authentication_error", "invalid x-api-key", ""),
		unknownModel: failure(404, "not_found_error", "model: m", ""),
		unpaid:       failure(429, "rate_limit_error", "The monthly limit is reached.", "enforced_spend_limit_reached"),
	}
}

func openaiDialect() dialect {
	reply := func(finish, message string) answer {
		return answer{status: 200, body: fmt.Sprintf(`{"id":"c1","object":"chat.completion","choices":[{"index":0,"finish_reason":%q,
			"message":{"role":"assistant",%s}}],"usage":{"prompt_tokens":30,"completion_tokens":7,"prompt_tokens_details":{"cached_tokens":20}}}`, finish, message)}
	}
	failure := func(status int, code, message string) answer {
		return answer{status: status, body: fmt.Sprintf(`{"error":{"message":%q,"type":"invalid_request_error","param":null,"code":%q}}`, message, code)}
	}
	content := fmt.Sprintf(`"content":%q`, good)
	return dialect{
		open: func(_ context.Context, e model.Endpoint) (model.Provider, error) { return openai.New(e), nil },
		path: "/base/chat/completions", keyHeader: "Authorization",
		sent: []string{
			`"messages":[{"role":"system","content":"rules"}`, `"text":"step"`, `"url":"data:image/jpeg;base64,anBn"`,
			`"json_schema":{"name":"plan","schema":` + schema + `,"strict":true}`, `"max_tokens":30000`, `"model":"m"`,
		},
		good:         reply("stop", content),
		refused:      []answer{reply("stop", `"content":null,"refusal":"No."`), reply("content_filter", content)},
		cutOff:       []answer{reply("length", content)},
		limited:      failure(429, "rate_limit_exceeded", "Slow down.").with("Retry-After", "7"),
		overloaded:   failure(503, "", "The engine is currently overloaded."),
		badRequest:   failure(400, "context_length_exceeded", "Too long."),
		wrongKey:     failure(401, "invalid_api_key", "Incorrect API key provided: "+key),
		unknownModel: failure(404, "model_not_found", "The model does not exist."),
		unpaid:       failure(429, "insufficient_quota", "You exceeded your current quota."),
	}
}

func (a answer) with(header, value string) answer {
	a.header = map[string]string{header: value}
	return a
}
