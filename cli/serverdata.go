package cli

import (
	"log/slog"
	"os"

	"testhand/server"
	"testhand/server/blob"
)

// dataFlags say where a server keeps what it stores.
type dataFlags struct {
	Data     string `default:"testhand-data" placeholder:"DIR" help:"Where the database and the files are kept (default: ${default})."`
	Database string `placeholder:"URL" help:"A PostgreSQL database to use instead of SQLite."`
	S3       string `name:"s3" env:"TESTHAND_S3" placeholder:"URL" help:"A bucket for the files, such as https://s3.eu-west-1.amazonaws.com/BUCKET. Set TESTHAND_S3_ACCESS_KEY and TESTHAND_S3_SECRET_KEY."`
	S3Role   bool   `name:"s3-role" env:"TESTHAND_S3_ROLE" help:"Sign in to the bucket as this machine's AWS role, in place of keys."`
}

func (f dataFlags) data() server.Config {
	return server.Config{Dir: f.Data, Database: f.Database, S3: blob.S3Config{
		URL: f.S3, Role: f.S3Role, AccessKey: os.Getenv("TESTHAND_S3_ACCESS_KEY"), SecretKey: os.Getenv("TESTHAND_S3_SECRET_KEY"),
	}}
}

// logFlags say how a server or a robot logs.
type logFlags struct {
	LogFormat string `default:"text" enum:"text,json" help:"How to write the log: ${enum}."`
}

func (f logFlags) logger(level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
