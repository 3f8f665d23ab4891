package api

func (a *API) accessRoutes() {
	a.sessionRoutes()
	a.ssoRoutes()
	a.userRoutes()
	a.tokenRoutes()
	a.siteRoutes()
	a.projectRoutes()
	a.memberRoutes()
	a.credentialFolderRoutes()
	a.credentialRoutes()
}
