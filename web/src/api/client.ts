import createFetchClient from "openapi-fetch";
import createQueryClient from "openapi-react-query";
import { checkConnection } from "./connection";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

/** A refused or failed request. The status is 0 when the server was not reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly detail: string,
    readonly errors: Schemas["ErrorDetail"][] = [],
  ) {
    super(detail);
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.status === status;
}

function unreachable(): ApiError {
  checkConnection();
  return new ApiError(0, "The server cannot be reached. Try again in a moment.");
}

export async function fetchOrThrow(request: Request): Promise<Response> {
  const response = await fetch(request).catch((cause) => {
    throw request.signal.aborted ? cause : unreachable();
  });
  if (response.ok) return response;
  const problem: Schemas["ErrorModel"] | undefined = await response.json().catch(() => undefined);
  // A proxy answers for a server that is down.
  if (!problem && response.status >= 502) throw unreachable();
  throw new ApiError(response.status, problem?.detail ?? `The server answered ${response.status}.`, problem?.errors);
}

/** Every failure is thrown as an ApiError. */
export const api = createFetchClient<paths>({ fetch: fetchOrThrow });
export const $api = createQueryClient(api);

export async function dataOf<T>(reply: Promise<{ data?: T }>): Promise<T> {
  return (await reply).data as T;
}

/** Options that send a file as a request's body. */
export function rawBody(file: Blob) {
  return { body: "", bodySerializer: () => file, headers: { "Content-Type": "application/octet-stream" } };
}
