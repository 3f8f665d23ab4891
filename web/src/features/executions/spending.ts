import { count } from "@/ui/format";

const cents = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const fractions = new Intl.NumberFormat("en", { style: "currency", currency: "USD", maximumSignificantDigits: 2 });

export const formatCost = (cost: number) => (cost > 0 && cost < 0.1 ? fractions : cents).format(cost);

/** What a model cost or, where it has no price, how often it was called. Empty if it never was. */
export function formatSpending({ cost, model_calls: calls }: { cost?: number; model_calls?: number }): string {
  if (cost) return formatCost(cost);
  return calls ? count(calls, "call") : "";
}
