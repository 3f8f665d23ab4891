package api

func (a *API) libraryRoutes() {
	a.attachmentRoutes()
}
