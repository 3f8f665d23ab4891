package casefile

import "testhand/shared/testcase"

// Limits of one file. They bound the memory that reading it can take.
const (
	MaxFileBytes     = 100 << 20
	MaxUnzippedBytes = 250 << 20
	MaxCases         = 100_000
	MaxSteps         = 1_000_000
	MaxStepsInCase   = 1_000
	MaxDataRows      = 10_000

	maxRows        = 2_000_000
	maxCells       = 16_000_000
	maxColumns     = 1_000
	maxCellBytes   = 1 << 20
	maxLinesInCase = 5_000
	maxElements    = 3_000_000
	maxDepth       = 100
)

func tooMany(at testcase.Source, limit int, what string) error {
	return errorAt(at, "over the limit of %d %s. Split it up", limit, what)
}
