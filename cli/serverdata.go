package cli

import (
	"os"
	"path/filepath"

	"testhand/server"
	"testhand/server/blob"
)

// dataFlags say where a server keeps what it stores.
type dataFlags struct {
	Data string `default:"testhand-data" placeholder:"DIR" help:"Where the database and the files are kept (default: ${default})."`
	serviceFlags
}

// serviceFlags name the services that stand in for the data folder.
type serviceFlags struct {
	Database string `placeholder:"URL" help:"A PostgreSQL database to use instead of SQLite."`
	S3       string `name:"s3" env:"TESTHAND_S3" placeholder:"URL" help:"A bucket for the files, such as https://s3.eu-west-1.amazonaws.com/BUCKET. Set TESTHAND_S3_ACCESS_KEY and TESTHAND_S3_SECRET_KEY."`
	S3Role   bool   `name:"s3-role" env:"TESTHAND_S3_ROLE" help:"Sign in to the bucket as this machine's AWS role, in place of keys."`
}

func (f dataFlags) data() server.Config {
	return server.Config{Dir: f.Data, Database: f.Database, S3: f.bucket()}
}

func (f serviceFlags) bucket() blob.S3Config {
	return blob.S3Config{URL: f.S3, Role: f.S3Role, AccessKey: os.Getenv("TESTHAND_S3_ACCESS_KEY"), SecretKey: os.Getenv("TESTHAND_S3_SECRET_KEY")}
}

// database and files say in words where things are kept, and leave out addresses, which may hold passwords.
func (f dataFlags) database() string {
	if f.Database != "" {
		return "PostgreSQL"
	}
	return "SQLite in " + f.Data
}

func (f dataFlags) files() string {
	if f.S3 != "" {
		return "S3"
	}
	return filepath.Join(f.Data, "files")
}
