package runner_test

import (
	"fmt"
	"image/color"
	"net/http"
	"strconv"
	"testing"

	"testhand/shared/run"
)

// The next step starts while a screenshot is still being encoded, and must never show in it.
func TestEachScreenshotShowsItsOwnStep(t *testing.T) {
	const rounds = 20
	grey := func(n int) int { return 20 + 5*(n%40) }
	page := func(w http.ResponseWriter, r *http.Request) {
		n, _ := strconv.Atoi(r.FormValue("n"))
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprintf(w, `<body style="background: rgb(%[2]d,%[2]d,%[2]d)"><a href="/?n=%[1]d">Leave</a> <button>Next</button><script>
			let n = %[1]d - 1;
			document.querySelector('button').onclick = () => {
				const grey = 20 + 5 * (++n %% 40);
				document.body.style.background = 'rgb(' + [grey, grey, grey] + ')';
				document.querySelector('a').search = 'n=' + (n + 1);
			}</script>`, n+1, grey(n))
	}
	var steps []string
	for range rounds {
		steps = append(steps, `Click "Next"`, `Click "Next" => "Leave" is shown`, `Click "Leave"`)
	}
	b := newBench(t)
	r := b.run(t, site{"/": page}, steps...)
	want(t, r, run.Passed, 0)
	for _, step := range r.Steps {
		got := int(color.GrayModel.Convert(b.picture(t, step).At(600, 400)).(color.Gray).Y)
		if wanted := grey(step.Number); got < wanted-2 || got > wanted+2 {
			t.Errorf("step %d shows the grey %d, want %d", step.Number, got, wanted)
		}
	}
}
