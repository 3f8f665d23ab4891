package explore

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"testhand/agent/model"
	"testhand/shared/exploration"
	"testhand/shared/run"
)

const (
	maxAttachedRunes = 30_000
	maxUnpackedBytes = 64 << 20
)

// attached is the assignment's files as a model takes them: as text where they are text, and else whole.
type attached struct {
	text  string
	files []model.File
}

func attach(files []exploration.Attachment) (attached, error) {
	var all attached
	p := &prompt{}
	for _, file := range files {
		text, err := string(file.Data), error(nil)
		switch strings.ToLower(path.Ext(file.Name)) {
		case ".docx":
			text, err = documentText(file.Data)
		case ".xlsx":
			text, err = sheetText(file.Data)
		case ".png", ".jpg", ".jpeg", ".webp", ".pdf":
			text, all.files = "(It comes with this request.)", append(all.files, model.File{MediaType: file.MediaType(), Data: file.Data})
		}
		if err != nil {
			return all, &run.SettingError{Field: "attachments", Problem: fmt.Sprintf("%q cannot be read: %v", file.Name, err)}
		}
		p.line("\nATTACHED FILE %s", strconv.Quote(file.Name))
		p.block(short(strings.ToValidUTF8(text, ""), maxAttachedRunes))
	}
	all.text = p.String()
	return all, nil
}

func documentText(data []byte) (string, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return "", err
	}
	body, err := archive.Open("word/document.xml")
	if err != nil {
		return "", err
	}
	defer body.Close()
	var text strings.Builder
	for decoder := xml.NewDecoder(io.LimitReader(body, maxUnpackedBytes)); text.Len() < 4*maxAttachedRunes; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		if words, isText := token.(xml.CharData); isText {
			text.Write(words)
		} else if end, isEnd := token.(xml.EndElement); isEnd && end.Name.Local == "p" {
			text.WriteByte('\n')
		}
	}
	return text.String(), nil
}

func sheetText(data []byte) (string, error) {
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes})
	if err != nil {
		return "", err
	}
	defer book.Close()
	var text strings.Builder
	for _, sheet := range book.GetSheetList() {
		rows, err := book.Rows(sheet)
		if err != nil {
			return "", err
		}
		for text.WriteString(sheet + ":\n"); text.Len() < 4*maxAttachedRunes && rows.Next(); {
			cells, err := rows.Columns()
			if err != nil {
				return "", err
			}
			text.WriteString(strings.Join(cells, "\t") + "\n")
		}
	}
	return text.String(), nil
}
