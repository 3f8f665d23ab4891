import { useEffect, useMemo, useSyncExternalStore } from "react";
import { LiveConnection, type LiveState } from "./connection";
import type { Command } from "./messages";
import type { Screen } from "./screen";

export interface Live extends LiveState {
  screen: Screen;
  send(command: Command): void;
}

/** Watches a run for as long as the component is mounted. One Player can show it. */
export function useLive(project: string, run: string): Live {
  const connection = useMemo(() => new LiveConnection(project, run), [project, run]);
  useEffect(() => {
    connection.open();
    return () => connection.close();
  }, [connection]);
  const state = useSyncExternalStore(connection.subscribe, () => connection.state);
  return useMemo(() => ({ ...state, screen: connection.screen, send: connection.send }), [state, connection]);
}
