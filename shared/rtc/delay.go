package rtc

import (
	"github.com/pion/interceptor"
	"github.com/pion/rtp"
)

const playoutDelayURI = "http://www.webrtc.org/experiments/rtp-hdrext/playout-delay"

// noDelay tells a browser to show each frame as it comes, and not to hold it back for smoothness.
type noDelay struct{ *interceptor.NoOp }

func (noDelay) NewInterceptor(string) (interceptor.Interceptor, error) {
	return noDelay{&interceptor.NoOp{}}, nil
}

func (noDelay) BindLocalStream(info *interceptor.StreamInfo, next interceptor.RTPWriter) interceptor.RTPWriter {
	for _, extension := range info.RTPHeaderExtensions {
		if extension.URI != playoutDelayURI {
			continue
		}
		return interceptor.RTPWriterFunc(func(shared *rtp.Header, payload []byte, attributes interceptor.Attributes) (int, error) {
			header := shared.Clone()
			if err := header.SetExtension(uint8(extension.ID), []byte{0, 0, 0}); err != nil {
				return 0, err
			}
			return next.Write(&header, payload, attributes)
		})
	}
	return next
}
