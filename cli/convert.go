package cli

import (
	"encoding/json"
	"os"
)

type convertCommand struct {
	caseFiles
}

// Run writes the cases of all files but the last to the last.
func (c convertCommand) Run() error {
	out := c.Files[len(c.Files)-1]
	c.Files = c.Files[:len(c.Files)-1]
	file, err := c.read()
	if err != nil {
		return err
	}
	content, err := json.Marshal(map[string]any{"cases": file.Cases})
	if err != nil {
		return err
	}
	return os.WriteFile(out, content, 0o644)
}
