package recording_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/iotest"
	"time"

	"github.com/at-wat/ebml-go"
	"github.com/at-wat/ebml-go/webm"

	"testhand/shared/recording"
)

// sample returns a stream of 1280x720, its frames, and where each of them ends.
func sample(t testing.TB, count int) (stream []byte, frames []recording.Frame, ends []int) {
	random := rand.New(rand.NewPCG(1, 2))
	var out bytes.Buffer
	writer := recording.NewStream(&out)
	for i := range count {
		data := append([]byte{byte(min(i%10, 1)), 0, 0, 0x9d, 0x01, 0x2a, 0x00, 0x05, 0xd0, 0x02}, make([]byte, random.IntN(300))...)
		frames = append(frames, recording.Frame{At: time.Duration(i) * 900 * time.Millisecond, Data: data})
		if err := writer.Add(frames[i]); err != nil {
			t.Fatal(err)
		}
		ends = append(ends, out.Len())
	}
	return out.Bytes(), frames, ends
}

func finish(t testing.TB, stream io.Reader) ([]byte, error) {
	file, err := os.Create(filepath.Join(t.TempDir(), "recording.webm"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := recording.Finish(file, stream); err != nil {
		return nil, err
	}
	return os.ReadFile(file.Name())
}

func framesOf(data []byte) (frames []recording.Frame) {
	for frame := range recording.Frames(bytes.NewReader(data)) {
		frames = append(frames, frame)
	}
	return frames
}

func TestAStreamKeepsItsWholeFramesWhereverItIsCut(t *testing.T) {
	stream, frames, ends := sample(t, 12)
	whole := 0
	for cut := range len(stream) + 1 {
		if cut == ends[whole] {
			whole++
		}
		if got := framesOf(stream[:cut]); len(got) != whole || whole > 0 && !reflect.DeepEqual(got, frames[:whole]) {
			t.Fatalf("cut at %d: got %d frames, want the first %d", cut, len(got), whole)
		}
	}
}

func TestAFinishedRecordingHasADurationAndAnIndex(t *testing.T) {
	stream, frames, _ := sample(t, 61)
	data, err := finish(t, bytes.NewReader(stream[:len(stream)-3]))
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(framesOf(data), frames[:60]) {
		t.Error("the frames changed")
	}
	var file struct{ Segment webm.Segment }
	if err := ebml.Unmarshal(bytes.NewReader(data), &file, ebml.WithIgnoreUnknown(true)); err != nil {
		t.Fatal(err)
	}
	s := file.Segment
	if size := *s.Tracks.TrackEntry[0].Video; s.Info.Duration != 59*900 || len(s.Cues.CuePoint) != 6 || size != (webm.Video{PixelWidth: 1280, PixelHeight: 720}) {
		t.Errorf("got %v ms, %d places to seek to, and the size %v", s.Info.Duration, len(s.Cues.CuePoint), size)
	}
}

func TestFinishSaysWhatWentWrong(t *testing.T) {
	stream, _, ends := sample(t, 30)
	if _, err := finish(t, bytes.NewReader(stream[:ends[0]-1])); !errors.Is(err, recording.ErrEmpty) {
		t.Errorf("with no whole frame: %v", err)
	}
	if _, err := finish(t, io.MultiReader(bytes.NewReader(stream), iotest.ErrReader(os.ErrPermission))); !errors.Is(err, os.ErrPermission) {
		t.Errorf("when reading fails: %v", err)
	}
	closed, _ := os.Create(filepath.Join(t.TempDir(), "closed"))
	closed.Close()
	if err := recording.Finish(closed, bytes.NewReader(stream)); !errors.Is(err, os.ErrClosed) {
		t.Errorf("when writing fails: %v", err)
	}
}

func FuzzFinish(f *testing.F) {
	stream, _, _ := sample(f, 3)
	f.Add(stream)
	f.Add([]byte{0xA3, 0x01, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xfe})
	f.Fuzz(func(t *testing.T, stream []byte) {
		data, err := finish(t, bytes.NewReader(stream))
		if frames := framesOf(data); !errors.Is(err, recording.ErrEmpty) && (err != nil || len(frames) == 0 || !frames[0].Key()) {
			t.Errorf("got %d frames and %v", len(frames), err)
		}
	})
}
