package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"testhand/server/refusal"
)

// S3Config names a bucket of any S3-compatible service.
type S3Config struct {
	// URL is like https://s3.eu-west-1.amazonaws.com/BUCKET, and may go on with a folder.
	URL                  string
	AccessKey, SecretKey string
	// Role signs in as the machine's or the pod's own role, in place of keys.
	Role bool
}

// S3 is a Store in a bucket.
type S3 struct {
	client         *minio.Client
	bucket, folder string
}

// OpenS3 makes sure that the bucket is there.
func OpenS3(ctx context.Context, config S3Config) (*S3, error) {
	address, err := url.Parse(config.URL)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.User != nil || strings.Trim(address.Path, "/") == "" {
		return nil, errors.New("write the bucket's address like https://s3.eu-west-1.amazonaws.com/BUCKET")
	}
	signIn := credentials.NewStaticV4(config.AccessKey, config.SecretKey, "")
	if config.Role {
		signIn = credentials.NewIAM("")
	}
	s := &S3{}
	s.bucket, s.folder, _ = strings.Cut(strings.Trim(address.Path, "/")+"/", "/")
	if s.client, err = minio.New(address.Host, &minio.Options{Creds: signIn, Secure: address.Scheme == "https", MaxRetries: 3}); err != nil {
		return nil, err
	}
	if there, err := s.client.BucketExists(ctx, s.bucket); err != nil {
		return nil, fmt.Errorf("the bucket %s: %w", s.bucket, err)
	} else if !there {
		return nil, fmt.Errorf("%s has no bucket %s: make it first", address.Host, s.bucket)
	}
	return s, nil
}

// Put implements Store.
func (s *S3) Put(ctx context.Context, key string, content Content) error {
	_, err := s.client.PutObject(ctx, s.bucket, s.folder+key, content, content.Size(), minio.PutObjectOptions{})
	return err
}

// Get implements Store.
func (s *S3) Get(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	object, err := s.client.GetObject(ctx, s.bucket, s.folder+key, minio.GetObjectOptions{})
	if err != nil {
		return nil, err
	}
	// Nothing has been asked of the service until now.
	if _, err = object.Stat(); err == nil {
		return object, nil
	}
	if object.Close(); minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		err = refusal.NotFound("file")
	}
	return nil, err
}

// Delete implements Store.
func (s *S3) Delete(ctx context.Context, folder string) error {
	return s.walk(ctx, folder+"/", func(key string) error {
		return s.client.RemoveObject(ctx, s.bucket, s.folder+key, minio.RemoveObjectOptions{})
	})
}

// Walk implements Store.
func (s *S3) Walk(ctx context.Context, visit func(key string) error) error {
	return s.walk(ctx, "", visit)
}

func (s *S3) walk(ctx context.Context, prefix string, visit func(key string) error) error {
	for object := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: s.folder + prefix, Recursive: true}) {
		if object.Err != nil {
			return object.Err
		}
		if strings.HasSuffix(object.Key, "/") { // Some consoles make these, to show a folder.
			continue
		}
		if err := visit(strings.TrimPrefix(object.Key, s.folder)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Close implements Store.
func (s *S3) Close() error { return nil }
