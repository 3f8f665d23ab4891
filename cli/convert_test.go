package cli_test

import (
	"os"
	"path/filepath"
	"testing"

	"testhand/cli"
	"testhand/shared/casefile"
)

func TestConvert(t *testing.T) {
	dir := t.TempDir()
	in, rows, out := filepath.Join(dir, "in.csv"), filepath.Join(dir, "rows.csv"), filepath.Join(dir, "out.md")
	for path, content := range map[string]string{in: "ID,Do,Expected\nA-1,Search for <<term>>,Found\n", rows: "term\nmug\ncup\n"} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range [][]string{{in, out}, {in, in, "--column", "Do=step"}, {in, out, "--column", "Do=step", "--data-rows", in}} {
		if code := cli.Main(append([]string{"convert"}, args...)); code != 2 {
			t.Errorf("%q exited with %d, want 2", args, code)
		}
	}
	if _, err := os.Stat(out); err == nil {
		t.Error("a refused conversion wrote a file")
	}
	if code := cli.Main([]string{"convert", in, out, "--column", "Do=step", "--data-rows", rows}); code != 0 {
		t.Fatalf("exited with %d", code)
	}
	file, err := casefile.Read(out, casefile.Options{})
	if err != nil || len(file.Cases[0].Runs()) != 2 || file.Cases[0].Steps[0].Action != "Search for <<term>>" {
		t.Errorf("got %v, %v", file, err)
	}
}
