package api

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// schemaName keeps apart the types of one name in several packages: run.Step is RunStep, and testcase.Step TestcaseStep.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name, owner := huma.DefaultSchemaNamer(t, hint), path.Base(t.PkgPath())
	if t.Name() == "" || slices.Contains([]string{"api", "store", "huma", "v2"}, owner) {
		return name
	}
	return strings.ToUpper(owner[:1]) + owner[1:] + name
}
