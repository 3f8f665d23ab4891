// Package recording writes a run's video as WebM: first as a stream that plays wherever it is cut off,
// and then, from that, as a file that has a duration and can be sought in.
package recording

import (
	"encoding/binary"
	"io"
	"time"

	"github.com/at-wat/ebml-go"
	"github.com/at-wat/ebml-go/webm"
)

// Frame is one VP8 frame.
type Frame struct {
	// At is how long after the recording's start it is shown.
	At   time.Duration
	Data []byte
}

const keyframeHeaderBytes = 10

// Key reports whether the frame can be decoded by itself.
func (f Frame) Key() bool { return len(f.Data) >= keyframeHeaderBytes && f.Data[0]&1 == 0 }

// track describes the video that starts with this keyframe.
func (f Frame) track() trackEntry {
	side := func(offset int) uint64 { return uint64(binary.LittleEndian.Uint16(f.Data[offset:]) & 0x3fff) }
	t := trackEntry{TrackNumber: 1, TrackUID: 1, TrackType: 1, CodecID: "V_VP8"}
	t.Video.PixelWidth, t.Video.PixelHeight, t.Video.Colour = side(6), side(8), jpegColour
	return t
}

// trackEntry has the colours, which the library's own lacks.
type trackEntry struct {
	TrackNumber, TrackUID, TrackType uint64
	CodecID                          string
	Video                            struct {
		PixelWidth, PixelHeight uint64
		Colour                  colour
	}
}

type colour struct{ MatrixCoefficients, Range, TransferCharacteristics, Primaries uint64 }

// jpegColour is sRGB by the matrix of BT.601, in television's range. A player would guess another matrix for a large picture.
var jpegColour = colour{MatrixCoefficients: 6, Range: 1, TransferCharacteristics: 13, Primaries: 1}

func info() *webm.Info {
	return &webm.Info{TimecodeScale: uint64(time.Millisecond), MuxingApp: "Testhand", WritingApp: "Testhand"}
}

// Stream writes frames as they come.
type Stream struct {
	to      io.Writer
	started bool
}

// NewStream writes nothing until it has a keyframe.
func NewStream(to io.Writer) *Stream { return &Stream{to: to} }

// Add writes a frame. The first one is shown from the start.
func (s *Stream) Add(frame Frame) error {
	if !s.started {
		if !frame.Key() {
			return nil
		}
		s.started, frame.At = true, 0
		var head header
		head.EBML, head.Segment.Info, head.Segment.Tracks.TrackEntry = webm.DefaultEBMLHeader, info(), frame.track()
		if err := ebml.Marshal(&head, s.to); err != nil {
			return err
		}
	}
	return ebml.Marshal(&struct{ Cluster cluster }{cluster{
		Timecode:    uint64(frame.At.Milliseconds()),
		SimpleBlock: []ebml.Block{{TrackNumber: 1, Keyframe: frame.Key(), Data: [][]byte{frame.Data}}},
	}}, s.to)
}

type cluster struct {
	Timecode    uint64
	SimpleBlock []ebml.Block
}

type header struct {
	EBML    *webm.EBMLHeader
	Segment struct {
		Info   *webm.Info
		Tracks struct{ TrackEntry trackEntry }
	} `ebml:"Segment,size=unknown"`
}
