import { getRouteApi } from "@tanstack/react-router";

export const settingsRoute = getRouteApi("/p/$project/settings/{-$section}");

/** What a section has open in a dialog, which is part of its address: "new", or an ID. */
export function useOpened() {
  const { open: opened, folder } = settingsRoute.useSearch();
  const navigate = settingsRoute.useNavigate();
  const open = (open?: string, name?: string) => void navigate({ search: { folder, open, name }, replace: true });
  return { opened, open, close: () => open() };
}
