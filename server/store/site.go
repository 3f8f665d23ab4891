package store

import (
	"context"
	"slices"

	"testhand/server/refusal"
)

// ModelPolicy lists the models that projects and runs may choose from. Their keys are on the robots.
type ModelPolicy struct {
	Models []AllowedModel `json:"models" maxItems:"100"`
}

// AllowedModel is a model, and what it costs.
type AllowedModel struct {
	Name        string  `json:"name" maxLength:"200" pattern:"^(gemini|anthropic|openai)(:\\S+)?$" patternDescription:"gemini, anthropic or openai, and :NAME after it to name a model"`
	InputPrice  float64 `json:"input_price,omitempty" minimum:"0" maximum:"1000000" doc:"For a million input tokens."`
	OutputPrice float64 `json:"output_price,omitempty" minimum:"0" maximum:"1000000" doc:"For a million output tokens."`
}

// Find returns the model of that name, if it is allowed.
func (p ModelPolicy) Find(name string) (AllowedModel, bool) {
	if i := slices.IndexFunc(p.Models, func(m AllowedModel) bool { return m.Name == name }); i >= 0 {
		return p.Models[i], true
	}
	return AllowedModel{}, false
}

// Names lists the allowed models.
func (p ModelPolicy) Names() (names []string) {
	for _, model := range p.Models {
		names = append(names, model.Name)
	}
	return names
}

// ModelPolicy returns the allowed models. At first there is none.
func (s *Store) ModelPolicy(ctx context.Context) (ModelPolicy, error) {
	return document[ModelPolicy](ctx, s, "model policy", `SELECT doc FROM site WHERE name = 'model-policy'`)
}

// SetModelPolicy replaces the allowed models.
func (s *Store) SetModelPolicy(ctx context.Context, policy ModelPolicy) error {
	for i, model := range policy.Models {
		if _, twice := (ModelPolicy{policy.Models[:i]}).Find(model.Name); twice {
			return refusal.Invalid("models", "%s is listed twice.", model.Name)
		}
	}
	return s.do(ctx, `UPDATE site SET doc = ? WHERE name = 'model-policy'`, asJSON(policy))
}

// FirstStart reports true once in a database's life.
func (s *Store) FirstStart(ctx context.Context) (bool, error) {
	added, err := s.exec(ctx, `INSERT INTO site (name, doc) VALUES ('started', '') ON CONFLICT DO NOTHING`)
	return added == 1, err
}
