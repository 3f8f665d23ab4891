import type { Schemas } from "@/api/client";

/** The names of the credentials that the robots of a pool can use. */
export function usableCredentials(list: Schemas["CredentialList"] | undefined, pool = "default"): string[] {
  const usable = list?.credentials.filter((c) => !c.stale && (!c.pool || c.pool === pool)) ?? [];
  return [...new Set(usable.map(({ name }) => name))];
}
