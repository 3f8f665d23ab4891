package api

func (a *API) libraryRoutes() {
	a.caseListRoutes()
	a.caseRoutes()
	a.attachmentRoutes()
	a.readingRoutes()
	a.importRoutes()
	a.exportRoutes()
	a.documentRoutes()
	a.recipeRoutes()
	a.overviewRoutes()
}
