package browser

import (
	"context"
	_ "embed"
	"time"
)

//go:embed script/dist/encoder.js
var encoderScript string

// Encoder turns pictures into VP8, one stream at a time. It has a browser of its own: in the one under test,
// it would slow the page, and the page would slow it.
type Encoder struct{ *Workbench }

// OpenEncoder starts the program that config names, with none of its Settings.
func OpenEncoder(ctx context.Context, config Config) (Encoder, error) {
	w, err := OpenWorkbench(ctx, Config{Path: config.Path, Args: config.Args, oneCPU: true}, "", encoderScript)
	return Encoder{w}, err
}

// Begin starts a new stream. Pictures of another size are scaled to this one.
func (e Encoder) Begin(ctx context.Context, width, height, bitsPerSecond, framesPerSecond int) error {
	return e.Call(ctx, nil, "begin", width, height, bitsPerSecond, framesPerSecond)
}

// Encode returns the stream's next frame, or nothing if it was dropped. With no jpeg, it repeats the last picture.
// The frame gets the bits that belong to its share of time.
func (e Encoder) Encode(ctx context.Context, jpeg []byte, at, share time.Duration, keyframe bool) (frame []byte, err error) {
	err = e.Call(ctx, &frame, "encode", jpeg, at.Microseconds(), share.Microseconds(), keyframe)
	return frame, err
}

// Reset forgets the stream and its last picture.
func (e Encoder) Reset(ctx context.Context) error { return e.Call(ctx, nil, "reset") }
