package cli

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/alecthomas/kong"
	"go.yaml.in/yaml/v4"

	"testhand/shared/testcase"
)

// settings is a YAML file whose keys are flags. A flag outranks its variable, and that outranks the file.
type settings map[string]setting

// setting is a key's value, and the file that it is in.
type setting struct {
	yaml.Node
	file string
}

func (s setting) place() string { return fmt.Sprintf("%s, line %d", s.file, s.Line) }

// load reads a settings file. A later file's keys replace an earlier one's.
func (s *settings) load(r io.Reader) (kong.Resolver, error) {
	name := "the settings file"
	if file, named := r.(*os.File); named {
		name = file.Name()
	}
	var nodes map[string]yaml.Node
	if err := yaml.NewDecoder(r).Decode(&nodes); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for key, node := range nodes {
		(*s)[key] = setting{node, name}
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
			return fmt.Errorf("%s: there is no setting %q%s", s[key].place(), key, adviceOnKey(key, slices.Sorted(maps.Keys(flags))))
		}
	}
	return nil
}

func adviceOnKey(key string, flags []string) string {
	distance := func(flag string) int { return levenshtein.ComputeDistance(strings.ToLower(key), flag) }
	if nearest := slices.MinFunc(flags, func(a, b string) int { return distance(a) - distance(b) }); distance(nearest) <= 2 {
		return fmt.Sprintf(". Did you mean %q?", nearest)
	} else if testcase.SecretName(key) {
		return ". A secret goes in a variable, which --help names"
	}
	return ""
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
	// Kong would blame the flag, which nobody has typed.
	scan := kong.ScanFromTokens(kong.Token{Type: kong.FlagValueToken, Value: node.Value})
	if err := flag.Mapper.Decode(&kong.DecodeContext{Value: flag.Value, Scan: scan}, reflect.New(flag.Target.Type()).Elem()); err != nil {
		return nil, fmt.Errorf("%s: %w", node.place(), err)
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
