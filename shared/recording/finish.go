package recording

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"math"
	"os"

	"github.com/at-wat/ebml-go/mkvcore"
	"github.com/at-wat/ebml-go/webm"
)

// indexBytes holds about 800 places to seek to. A longer recording keeps every other one.
const indexBytes = 16 << 10

// ErrEmpty says that a stream has no whole keyframe.
var ErrEmpty = errors.New("the recording has no picture")

// Finish writes the whole frames of a stream to an empty file, with a duration and an index.
func Finish(to *os.File, stream io.Reader) error {
	out := &patientFile{file: to, buffer: bufio.NewWriter(to)}
	var blocks mkvcore.BlockWriteCloser
	var failure error
	for frame, err := range Frames(stream) {
		if err == nil && blocks == nil && frame.Key() {
			blocks, err = out.begin(frame)
		}
		if err == nil && blocks != nil {
			_, err = blocks.Write(frame.Key(), frame.At.Milliseconds(), frame.Data)
		}
		if failure = err; err != nil {
			break
		}
	}
	if blocks == nil {
		return cmp.Or(failure, ErrEmpty)
	}
	return errors.Join(failure, blocks.Close(), out.err)
}

// patientFile keeps errors for the end, because the library's writer hangs after one.
type patientFile struct {
	file   *os.File
	buffer *bufio.Writer
	err    error
}

func (p *patientFile) begin(first Frame) (mkvcore.BlockWriteCloser, error) {
	writers, err := mkvcore.NewSimpleBlockWriter(p, []mkvcore.TrackDescription{{TrackNumber: 1, TrackEntry: first.track()}},
		mkvcore.WithEBMLHeader(webm.DefaultEBMLHeader), mkvcore.WithSegmentInfo(info()), mkvcore.WithSeekHead(true),
		mkvcore.WithCues(indexBytes), mkvcore.WithMinMaxClusterDuration(1, 1, math.MaxInt16), mkvcore.WithOnFatalHandler(p.note))
	if err != nil {
		return nil, err
	}
	return writers[0], nil
}

func (p *patientFile) note(err error) { p.err = cmp.Or(p.err, err) }

func (p *patientFile) Write(data []byte) (int, error) {
	_, err := p.buffer.Write(data)
	p.note(err)
	return len(data), nil
}

func (p *patientFile) WriteAt(data []byte, offset int64) (int, error) {
	p.note(p.buffer.Flush())
	_, err := p.file.WriteAt(data, offset)
	p.note(err)
	return len(data), nil
}

func (p *patientFile) Close() error {
	p.note(p.buffer.Flush())
	return nil
}
