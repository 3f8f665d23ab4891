package api

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"testhand/server/auth"
	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/server/store"
	"testhand/shared/casefile"
	"testhand/shared/run"
	"testhand/shared/testcase"
)

const (
	archiveFormat     = 1
	archiveEntry      = "project.json"
	attachmentEntries = "attachments/"
)

// Archive is project.json, in the zip of a project. Its sets name cases by key, and environments by name.
type Archive struct {
	Format       int                 `json:"format"`
	Cases        []store.CaseContent `json:"cases,omitempty" maxItems:"100000"`
	Environments []store.Environment `json:"environments,omitempty" maxItems:"1000"`
	Sets         []store.Set         `json:"sets,omitempty" maxItems:"1000"`
	Guidance     []store.Guidance    `json:"guidance,omitempty" maxItems:"1000"`
	Recipes      []store.CaseRecipes `json:"recipes,omitempty" maxItems:"100000"`
}

// ArchiveContents counts what a project's zip holds beside cases. Each replaces the project's own of its name.
type ArchiveContents struct {
	Attachments  int `json:"attachments"`
	Environments int `json:"environments"`
	Sets         int `json:"sets"`
	Guidance     int `json:"guidance"`
	Recipes      int `json:"recipes" doc:"Cases that have some."`
}

func (archive Archive) digests() []string {
	var digests []string
	for _, c := range archive.Cases {
		digests = slices.AppendSeq(digests, maps.Values(c.Attachments))
	}
	slices.Sort(digests)
	return slices.Compact(digests)
}

// validator returns what holds JSON to the limits that a request's body of that type has.
func validator[T any](a *API) func([]byte) error {
	registry := a.huma.OpenAPI().Components.Schemas
	schema := registry.Schema(reflect.TypeFor[T](), true, "")
	return func(text []byte) error {
		var value any
		if err := json.Unmarshal(text, &value); err != nil {
			return err
		}
		var result huma.ValidateResult
		huma.Validate(registry, schema, huma.NewPathBuffer(nil, 0), huma.ModeWriteToServer, value, &result)
		if detail, failed := errors.AsType[*huma.ErrorDetail](errors.Join(result.Errors...)); failed {
			return errors.New(detail.Location + ": " + detail.Message)
		}
		return nil
	}
}

func (a *API) importArchive(ctx context.Context, in *upload, validate func([]byte) error, preview bool, report *ImportReport) error {
	files, archive, err := openArchive(in.RawBody, validate)
	if err != nil {
		return refusal.Invalid("", "%s cannot be read as a project's export: %v.", in.Name, err)
	}
	digests := archive.digests()
	report.Archive = &ArchiveContents{len(digests), len(archive.Environments), len(archive.Sets), len(archive.Guidance), len(archive.Recipes)}
	if err := a.checkArchive(ctx, in.Project, archive); err != nil {
		return err
	}
	for _, digest := range digests {
		content, err := unzip(files, attachmentEntries+digest, maxAttachmentBytes)
		if err != nil || digestOf(content) != digest {
			return refusal.Invalid("", "The attachment %.64s is missing from %s, or damaged. Export the project again.", digest, in.Name)
		}
		if !preview {
			if err := a.Blobs.Put(ctx, blob.AttachmentKey(in.Project, digest), bytes.NewReader(content)); err != nil {
				return err
			}
		}
	}
	file := store.Import{Name: in.Name, Cases: archive.Cases, Whole: true}
	if preview {
		imported, err := a.Store.PreviewImport(ctx, in.Project, file)
		report.add(imported)
		return err
	}
	return a.Store.Tx(ctx, func(tx *store.Store) error {
		imported, err := tx.ImportCases(ctx, in.Project, auth.From(ctx).UserID, file)
		if report.add(imported); err != nil {
			return err
		}
		return archive.storeRest(ctx, tx, in.Project, imported)
	})
}

func openArchive(content []byte, validate func([]byte) error) (files *zip.Reader, archive Archive, err error) {
	if files, err = zip.NewReader(bytes.NewReader(content), int64(len(content))); err != nil {
		return nil, archive, err
	}
	// The zip package holds each entry to the size that it declares.
	var size uint64
	for _, file := range files.File {
		if size += min(file.UncompressedSize64, 1<<40); size > casefile.MaxUnzippedBytes {
			return nil, archive, fmt.Errorf("it unpacks to more than %d MB", casefile.MaxUnzippedBytes>>20)
		}
	}
	text, err := unzip(files, archiveEntry, casefile.MaxFileBytes)
	if err != nil {
		return nil, archive, err
	}
	var head struct{ Format int }
	if json.Unmarshal(text, &head) == nil && head.Format > archiveFormat {
		return nil, archive, errors.New("it is from a newer Testhand")
	}
	if err = validate(text); err == nil {
		err = json.Unmarshal(text, &archive)
	}
	return files, archive, err
}

func unzip(files *zip.Reader, name string, limit int64) ([]byte, error) {
	file, err := files.Open(name)
	if err != nil {
		return nil, fmt.Errorf("it has no %s", name)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(content)) > limit {
		return nil, fmt.Errorf("%s is over %d MB", name, limit>>20)
	}
	return content, err
}

// checkArchive holds an archive to the caller's rights. Its environments take on what an export leaves out from
// those that they replace.
func (a *API) checkArchive(ctx context.Context, project string, archive Archive) error {
	for i := range archive.Environments {
		environment := &archive.Environments[i]
		stored, err := a.Store.Environments().Get(ctx, project, environment.Name)
		if err != nil && !refusal.IsNotFound(err) {
			return err
		}
		maps.DeleteFunc(stored.Settings.Parameters, func(name, _ string) bool { return !testcase.SecretName(name) })
		environment.Settings = run.Layered(run.Settings{Parameters: stored.Settings.Parameters}, environment.Settings)
		environment.Settings.CredentialFolder = stored.Settings.CredentialFolder
		if err := a.checkSettings(ctx, project, &environment.Settings); err != nil {
			if refused, ok := errors.AsType[*refusal.Error](err); ok {
				return refusal.New(refused.Status, "", "The environment %q cannot be imported. %s", environment.Name, refused.Message)
			}
			return err
		}
	}
	return a.checkCredentials(ctx, project, "", archive.Cases)
}

func (archive Archive) storeRest(ctx context.Context, tx *store.Store, project string, imported store.Imported) error {
	cases, environments := map[string]string{}, map[string]string{}
	for _, c := range imported.Cases {
		cases[c.Content.Case.ID] = c.ID
	}
	for _, environment := range archive.Environments {
		saved, err := tx.Environments().Replace(ctx, project, environment)
		if environments[environment.Name] = saved.ID; err != nil {
			return err
		}
	}
	for _, set := range archive.Sets {
		if _, err := tx.Sets().Replace(ctx, project, translated(set, cases, environments)); err != nil {
			return err
		}
	}
	for _, guidance := range archive.Guidance {
		if _, err := tx.Guidance().Replace(ctx, project, guidance); err != nil {
			return err
		}
	}
	for _, c := range archive.Recipes {
		if err := tx.AddRecipes(ctx, project, c.CaseKey, nil, c.Recipes); err != nil {
			return err
		}
	}
	return nil
}
