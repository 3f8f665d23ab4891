import { onlineManager } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";

const retryMs = 1500;
let checking = false;

// The browser's own idea of being online says nothing of a server on this machine.
onlineManager.setEventListener(() => undefined);

async function serverAnswers(): Promise<boolean> {
  const response = await fetch("/healthz", { signal: AbortSignal.timeout(5000) }).catch(() => undefined);
  return response?.ok ?? false;
}

/** Call it when a request or a socket breaks. Queries wait while the server is away, and load again on its return. */
export async function checkConnection() {
  if (checking) return;
  checking = true;
  while (!(await serverAnswers())) {
    onlineManager.setOnline(false);
    await new Promise((resume) => setTimeout(resume, retryMs));
  }
  checking = false;
  onlineManager.setOnline(true);
}

const subscribe = (notify: () => void) => onlineManager.subscribe(notify);

export function useConnected(): boolean {
  return useSyncExternalStore(subscribe, () => onlineManager.isOnline());
}
