package casefile_test

import (
	"archive/zip"
	"bytes"
	"io"
	"strings"
	"testing"

	"testhand/shared/casefile"
)

// wantSound holds for any content: it is refused by name, or gives cases that survive an export.
func wantSound(t *testing.T, name string, content []byte) {
	file, err := casefile.Parse(name, content, casefile.Options{})
	if err != nil {
		if !strings.HasPrefix(err.Error(), name) {
			t.Fatalf("the error does not name the file: %v", err)
		}
		return
	}
	wantRoundTrip(t, file.Cases, "a.csv", "a.md", "a.json")
}

func fuzzFormat(f *testing.F, extension string) {
	for name := range fixtures {
		if strings.HasSuffix(name, extension) {
			f.Add([]byte(fixture(f, name)))
		}
		if extension == ".json" {
			f.Add(written(f, extension, parse(f, name, fixture(f, name)).Cases))
		}
	}
	f.Fuzz(func(t *testing.T, content []byte) { wantSound(t, "a"+extension, content) })
}

func FuzzCSV(f *testing.F)      { fuzzFormat(f, ".csv") }
func FuzzMarkdown(f *testing.F) { fuzzFormat(f, ".md") }
func FuzzGherkin(f *testing.F)  { fuzzFormat(f, ".feature") }
func FuzzXML(f *testing.F)      { fuzzFormat(f, ".xml") }
func FuzzJSON(f *testing.F)     { fuzzFormat(f, ".json") }

// FuzzXLSX changes a sheet's markup, since a changed archive would fail its checksum.
func FuzzXLSX(f *testing.F) {
	const sheetPart = "xl/worksheets/sheet1.xml"
	book := workbook(f, worksheet{name: "Sheet1", rows: header + "1,a,b,c\n,,d", merged: []string{"D2:D3"}})
	original, err := zip.NewReader(strings.NewReader(book), int64(len(book)))
	if err != nil {
		f.Fatal(err)
	}
	part, _ := original.Open(sheetPart)
	markup, _ := io.ReadAll(part)
	f.Add(markup)
	f.Fuzz(func(t *testing.T, markup []byte) {
		var content bytes.Buffer
		archive := zip.NewWriter(&content)
		for _, file := range original.File {
			if file.Name != sheetPart {
				_ = archive.Copy(file)
			}
		}
		sheet, _ := archive.CreateHeader(&zip.FileHeader{Name: sheetPart})
		_, _ = sheet.Write(markup)
		archive.Close()
		wantSound(t, "a.xlsx", content.Bytes())
	})
}
