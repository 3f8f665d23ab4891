import { ApiError } from "@/api/client";

function problemsOf(error: unknown) {
  const problems = error instanceof ApiError ? error.errors : [];
  return problems.map(({ location = "", message = "" }) => ({
    field: location.replace(/^(body|query)\.?/, ""),
    message,
  }));
}

/** What the API said of a field, such as "name" or "settings.model", or of a part of it. */
export function fieldError(error: unknown, name: string): string | undefined {
  return problemsOf(error).find(
    ({ field }) => field === name || field.startsWith(`${name}.`) || field.startsWith(`${name}[`),
  )?.message;
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return "Something went wrong.";
  // The schema's refusals all have one message, and say what matters in their details.
  const details = problemsOf(error).filter(({ message }) => message !== error.message);
  return details.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join("; ") || error.message;
}
