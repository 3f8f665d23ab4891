package cli

import "testhand/shared/casefile"

// caseFiles are the arguments of every command that reads cases.
type caseFiles struct {
	Files  []string          `arg:"" name:"file" help:"Case files."`
	Column map[string]string `placeholder:"HEADER=ROLE" help:"Say what a column holds."`
}

func (f caseFiles) read() (casefile.File, error) {
	var all casefile.File
	for _, path := range f.Files {
		file, err := casefile.Read(path, casefile.Options{Columns: f.Column})
		if err != nil {
			return all, err
		}
		all.Cases = append(all.Cases, file.Cases...)
		all.Problems = append(all.Problems, file.Problems...)
	}
	return all, nil
}
