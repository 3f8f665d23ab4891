package testcase

import (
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
