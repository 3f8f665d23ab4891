package api

func (a *API) libraryRoutes() {}
