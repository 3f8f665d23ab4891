package recording

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"math/bits"
	"time"
)

const (
	segmentID     = 0x18538067
	clusterID     = 0x1F43B675
	timecodeID    = 0xE7
	simpleBlockID = 0xA3

	blockHeaderBytes = 4
	maxElementBytes  = 8 << 20
	maxLength        = 24 * time.Hour
)

var errDamaged = errors.New("the recording is damaged")

// Frames yields the frames of a recording in order, up to where it is cut off or damaged.
// It yields an error only if reading fails. The WebM library is no help here: it believes any size that it reads.
func Frames(from io.Reader) iter.Seq2[Frame, error] {
	return func(yield func(Frame, error) bool) {
		in := bufio.NewReader(from)
		var cluster uint64
		var last time.Duration
		for {
			id, body, err := element(in)
			if err != nil {
				if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, errDamaged) {
					yield(Frame{}, err)
				}
				return
			}
			switch {
			case id == timecodeID:
				cluster = number(body)
			case id == simpleBlockID && len(body) > blockHeaderBytes:
				at := time.Duration(int64(cluster)+int64(int16(number(body[1:3])))) * time.Millisecond
				if at < last || at > maxLength || !yield(Frame{at, body[blockHeaderBytes:]}, nil) {
					return
				}
				last = at
			}
		}
	}
}

// element reads the next element. Of those that hold frames it reads only the head, so that their children come next.
func element(in *bufio.Reader) (id uint64, body []byte, err error) {
	if id, _, err = varint(in); err != nil {
		return 0, nil, err
	}
	size, length, err := varint(in)
	if err != nil || id == segmentID || id == clusterID {
		return id, nil, err
	}
	if size &^= 1 << (7 * length); size > maxElementBytes {
		return 0, nil, errDamaged
	}
	body = make([]byte, size)
	_, err = io.ReadFull(in, body)
	return id, body, err
}

// varint reads a number whose leading zeros say how long it is. The bit that ends them stays in it.
func varint(in *bufio.Reader) (value uint64, length int, err error) {
	first, err := in.Peek(1)
	if err != nil {
		return 0, 0, err
	}
	if first[0] == 0 {
		return 0, 0, errDamaged
	}
	data := make([]byte, bits.LeadingZeros8(first[0])+1)
	_, err = io.ReadFull(in, data)
	return number(data), len(data), err
}

func number(bigEndian []byte) (value uint64) {
	for _, b := range bigEndian {
		value = value<<8 | uint64(b)
	}
	return value
}
