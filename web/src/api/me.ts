import { useParams } from "@tanstack/react-router";
import { $api } from "./client";

/** The signed-in user. Asking now and then also finds a lost connection, an ended session and a changed role. */
export function useMeQuery(watch = false) {
  return $api.useQuery("get", "/api/me", {}, { staleTime: 15_000, refetchInterval: watch && 15_000 });
}

/** The project in the address, and what the user may do in it. Only for screens under /p/$project. */
export function useProject() {
  const { project } = useParams({ from: "/p/$project" });
  const me = useMeQuery().data;
  const membership = me?.projects.find(({ id }) => id === project);
  const role = membership?.role ?? "viewer";
  return {
    project,
    name: membership?.name ?? "",
    userId: me?.id ?? "",
    canEdit: role !== "viewer",
    isAdmin: role === "admin",
    isAdministrator: me?.administrator ?? false,
  };
}
