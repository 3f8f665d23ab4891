// Testhand runs manual web test cases as they are written.
package main

import (
	"os"

	"testhand/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
