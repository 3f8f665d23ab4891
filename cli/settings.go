package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"

	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v4"
)

// settings is a YAML file whose keys are flags. A flag outranks its variable, and that outranks the file.
type settings map[string]yaml.Node

// load reads a settings file. A later file's keys replace an earlier one's.
func (s *settings) load(r io.Reader) (kong.Resolver, error) {
	if err := yaml.NewDecoder(r).Decode(s); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("the settings file: %w", err)
	}
	return s, nil
}

// Validate refuses a key that is no flag of any command.
func (s settings) Validate(app *kong.Application) error {
	flags := map[string]bool{}
	_ = kong.Visit(app, func(node kong.Visitable, next kong.Next) error { // The visitor never fails.
		if flag, ok := node.(*kong.Flag); ok {
			flags[flag.Name] = true
		}
		return next(nil)
	})
	for _, key := range slices.Sorted(maps.Keys(s)) {
		if !flags[key] {
			return fmt.Errorf("the settings file, line %d: there is no setting %q", s[key].Line, key)
		}
	}
	return nil
}

// Resolve gives a flag's value as text, so that "007" and "1.10" stay as they are written.
func (s settings) Resolve(_ *kong.Context, _ *kong.Path, flag *kong.Flag) (any, error) {
	node, set := s[flag.Name]
	if !set || flag.Name == "param" || slices.ContainsFunc(flag.Envs, func(name string) bool { return os.Getenv(name) != "" }) {
		return nil, nil
	}
	switch node.Kind {
	case yaml.MappingNode:
		values := map[string]any{}
		for pair := range slices.Chunk(node.Content, 2) {
			values[pair[0].Value] = pair[1].Value
		}
		return values, nil
	case yaml.SequenceNode:
		var values []any
		for _, item := range node.Content {
			values = append(values, item.Value)
		}
		return values, nil
	}
	return node.Value, nil
}

// parameters returns the file's parameters, which those of the command line add to.
func (s settings) parameters() map[string]string {
	values := map[string]string{}
	for pair := range slices.Chunk(s["param"].Content, 2) {
		if len(pair) == 2 {
			values[pair[0].Value] = pair[1].Value
		}
	}
	return values
}
