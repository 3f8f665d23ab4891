package api

func (a *API) executionRoutes() {}
