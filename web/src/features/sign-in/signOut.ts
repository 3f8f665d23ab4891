import { $api } from "@/api/client";

export function useSignOut() {
  const { mutate } = $api.useMutation("delete", "/api/session", {
    meta: { quiet: true },
    onSuccess: () => location.assign("/sign-in"),
  });
  return () => mutate({});
}
