package runs

import (
	"context"

	"testhand/server/store"
	"testhand/shared/protocol"
)

// Cancel stops an execution's runs or, if only is set, that one. Those that have finished stay as they are.
func (s *Service) Cancel(ctx context.Context, project, execution, only, person string) (store.Execution, error) {
	var cancelled []store.Run
	e, err := s.advance(ctx, project, execution, func(p *progress) (err error) {
		cancelled, err = p.CancelRuns(ctx, execution, only, person+" cancelled the run.")
		for i := 0; i < len(cancelled) && err == nil; i++ {
			if r := cancelled[i]; r.State == store.Finished {
				err = p.finished(ctx, r)
			} else {
				p.changed = append(p.changed, r)
			}
		}
		return err
	})
	if err != nil {
		return e, err
	}
	for _, r := range cancelled {
		if r.State == store.Finished {
			s.Send(r.RobotID, protocol.ToRobot{Drop: new(r.Lease())})
		} else {
			s.Send(r.RobotID, protocol.ToRobot{Cancel: new(r.Lease())})
		}
	}
	return e, nil
}
