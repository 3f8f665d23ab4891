import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { toastError } from "@/ui/toast";
import { hasStatus } from "./client";

declare module "@tanstack/react-query" {
  interface Register {
    mutationMeta: {
      /** The screen shows the error itself, so no toast does. */
      inline?: boolean;
      /** It changes nothing that is on screen, so nothing is loaded again. */
      quiet?: boolean;
    };
  }
}

/** Loads the page anew, so that nothing of the ended session stays in memory. */
function signInAgain(error: unknown) {
  if (hasStatus(error, 401) && !["/sign-in", "/link"].includes(location.pathname)) {
    const next = location.pathname + location.search;
    location.replace(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
  }
}

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: (failures, error) => hasStatus(error, 0) && failures < 3, refetchOnReconnect: "always" },
    // A change fails at once when the server is away, and is never sent later by surprise.
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({ onError: signInAgain }),
  mutationCache: new MutationCache({
    onSuccess(_data, _variables, _result, mutation) {
      if (!mutation.meta?.quiet) void queryClient.invalidateQueries();
    },
    onError(error, _variables, _result, mutation) {
      signInAgain(error);
      if (!mutation.meta?.inline) toastError(error);
    },
  }),
});
