package blob_test

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"testhand/server/blob"
	"testhand/server/refusal"
	"testhand/shared/services"
)

type broken struct{ io.Reader }

func (broken) Size() int64 { return 100 }

func TestEveryStoreKeepsTheContract(t *testing.T) {
	for name, open := range map[string]func(*testing.T) (blob.Store, error){
		"disk": func(t *testing.T) (blob.Store, error) { return blob.OpenDisk(t.TempDir()) },
		"s3": func(t *testing.T) (blob.Store, error) {
			s3 := services.S3(t)
			if _, err := blob.OpenS3(t.Context(), blob.S3Config{URL: s3.URL + "-absent", AccessKey: s3.AccessKey, SecretKey: s3.SecretKey}); err == nil {
				t.Error("opened a bucket that is not there")
			}
			return blob.OpenS3(t.Context(), blob.S3Config{URL: s3.URL + "/in/folder/", AccessKey: s3.AccessKey, SecretKey: s3.SecretKey})
		},
	} {
		t.Run(name, func(t *testing.T) {
			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			ctx := t.Context()
			files, err := open(t)
			must(err)
			defer files.Close()
			for _, key := range []string{"p/runs/1/a.jpg", "p/runs/1/video/2", "p/runs/10/a.jpg"} {
				must(files.Put(ctx, key, strings.NewReader("content of "+key)))
			}
			if files.Put(ctx, "p/cut", broken{io.MultiReader(strings.NewReader("half"), iotest.ErrReader(errors.New("cut")))}) == nil {
				t.Error("stored half a file")
			}
			must(files.Delete(ctx, "p/runs/1"))
			must(files.Delete(ctx, "p/runs/none"))
			var keys []string
			must(files.Walk(ctx, func(key string) error { keys = append(keys, key); return nil }))
			if !slices.Equal(keys, []string{"p/runs/10/a.jpg"}) {
				t.Errorf("the store has %v", keys)
			}
			if _, err := files.Get(ctx, "p/runs/1/a.jpg"); !refusal.IsNotFound(err) {
				t.Errorf("a deleted file gives %v", err)
			}
			file, err := files.Get(ctx, keys[0])
			must(err)
			defer file.Close()
			_, err = file.Seek(int64(len("content of ")), io.SeekStart)
			must(err)
			if rest, err := io.ReadAll(file); err != nil || string(rest) != keys[0] {
				t.Errorf("read %q, %v", rest, err)
			}
		})
	}
}
