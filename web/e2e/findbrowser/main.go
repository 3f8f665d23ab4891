// Findbrowser prints the path of the browser that Testhand would use, for the end-to-end tests.
package main

import (
	"fmt"
	"log"

	"testhand/agent/browser"
)

func main() {
	path, err := browser.Find("")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(path)
}
