package protocol_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"testhand/shared/protocol"
)

func TestCommandsOutOfBoundsAreRefusedAndNeverQuoted(t *testing.T) {
	const typed = "hunter2"
	for _, c := range []protocol.Command{
		{}, {Do: typed}, {Do: protocol.DoMove, X: 1.01}, {Do: protocol.DoMove, Y: math.NaN()}, {Do: protocol.DoWheel, DY: math.Inf(1)},
		{Do: protocol.DoDown, Button: 3}, {Do: protocol.DoChoose, Index: -1}, {Do: protocol.DoKeyDown, Key: strings.Repeat(typed, 100)},
		{Do: protocol.DoText, Text: strings.Repeat(typed, protocol.MaxTextBytes)}, {Do: protocol.DoFail, Text: strings.Repeat(typed, protocol.MaxNoteBytes)},
	} {
		if err := c.Validate(); err == nil || strings.Contains(err.Error(), typed) {
			t.Errorf("%s gave %v", c, err)
		}
	}
	c := protocol.Command{Do: protocol.DoKeyDown, X: 1, Key: typed, Text: typed}
	if err := c.Validate(); err != nil || strings.Contains(fmt.Sprintf("%v %+v", c, &c), typed) {
		t.Errorf("a good command gave %v, or shows its text when printed", err)
	}
}
