/** Readers for a route's validateSearch. The router has parsed each value as JSON where it could. */
export function text(value: unknown): string | undefined {
  return ["string", "number", "boolean"].includes(typeof value) && value !== "" ? String(value) : undefined;
}

export function whole(value: unknown): number | undefined {
  return Number.isInteger(value) ? Number(value) : undefined;
}

export function oneOf<const T extends string>(value: unknown, choices: readonly T[]): T | undefined {
  return choices.find((choice) => choice === value);
}
