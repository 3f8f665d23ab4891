package agent

import (
	"context"
	"encoding/json"
	"fmt"

	"testhand/shared/task"
)

func workerOf(stage task.Stage) worker {
	switch stage {
	case task.Planning:
		return taking(plan)
	case task.Building:
		return taking(build)
	case task.Exploring:
		return taking(exploreApp)
	case task.Recording:
		return taking(record)
	}
	return func(context.Context, *stretch) (any, error) {
		return nil, fmt.Errorf("this robot cannot do a task's %q stage: run the server's release on it", stage)
	}
}

// taking makes a worker of what takes its stage's Input.
func taking[I any](work func(context.Context, *stretch, I) (any, error)) worker {
	return func(ctx context.Context, s *stretch) (any, error) {
		var input I
		if err := json.Unmarshal(s.Task.Input, &input); err != nil {
			return nil, fmt.Errorf("this robot cannot read the task: %w", err)
		}
		return work(ctx, s, input)
	}
}
