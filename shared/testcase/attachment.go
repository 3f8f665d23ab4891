package testcase

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Attachment returns the case's attachment that a step means by a name. With no name, the case must have just one.
func (c Case) Attachment(name string) (listed string, found bool) {
	for _, listed := range c.Attachments {
		if strings.EqualFold(listed, name) || strings.EqualFold(filepath.Base(listed), name) || name == "" && len(c.Attachments) == 1 {
			return listed, true
		}
	}
	return "", false
}

// AttachmentPath returns the absolute path of a listed attachment, if it can be opened inside the case file's folder.
func (c Case) AttachmentPath(listed string) (string, error) {
	folder, err := filepath.Abs(cmp.Or(c.AttachmentDir, filepath.Dir(c.Source.File)))
	if err != nil {
		return "", err
	}
	// A root refuses paths and links that lead out of the folder.
	file, err := os.OpenInRoot(folder, listed)
	if err != nil {
		return "", err
	}
	return filepath.Join(folder, listed), file.Close()
}
