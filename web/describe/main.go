// Command describe prints the OpenAPI description, from which the web app's types are generated.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/gin-gonic/gin"

	"testhand/server/api"
)

func main() {
	gin.SetMode(gin.ReleaseMode)
	if err := json.NewEncoder(os.Stdout).Encode(api.Mount(gin.New(), api.Config{}).Description()); err != nil {
		log.Fatal(err)
	}
}
