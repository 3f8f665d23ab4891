package author

import (
	"context"
	"fmt"

	"testhand/agent/model"
	"testhand/agent/planner"
	"testhand/shared/run"
)

// meter counts all that a build asks of the model, the runner's requests included, and refuses past its bounds.
type meter struct {
	model               planner.Model
	maxCalls, maxTokens int
	// earlier is what the build had used of them before it was resumed.
	earlier, spent run.Usage
	refused        bool
}

// owed is what counts against the bounds if the build is resumed. Resuming one that they have stopped grants them anew.
func (m *meter) owed() run.Usage {
	if m.refused {
		return run.Usage{}
	}
	return m.used()
}

func (m *meter) used() run.Usage {
	used := m.earlier
	used.Add(m.spent)
	return used
}

func (m *meter) Ask(ctx context.Context, request model.Request, accept func(string) error) (run.Usage, error) {
	used := m.used()
	switch tokens := used.InputTokens + used.OutputTokens; {
	case used.ModelCalls >= m.maxCalls:
		m.refused = true
		return run.Usage{}, fmt.Errorf("the case was not finished in %d model calls. Ask for less in one case, or allow more calls", used.ModelCalls)
	case tokens >= m.maxTokens:
		m.refused = true
		return run.Usage{}, fmt.Errorf("the case was not finished in %d tokens. Ask for less in one case, or allow more tokens", tokens)
	}
	usage, err := m.model.Ask(ctx, request, accept)
	m.spent.Add(usage)
	return usage, err
}
