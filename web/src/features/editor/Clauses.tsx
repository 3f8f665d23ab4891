// biome-ignore-all lint/suspicious/noArrayIndexKey: clauses have only their places
import { BookCheck, CornerDownRight, Eye, Sparkles } from "lucide-react";
import type { Schemas } from "@/api/client";

type Clause = Schemas["ReadinessClause"];

function lookOf({ text, read, recipe, like }: Clause, checks: boolean, alone: boolean) {
  const which = alone ? "" : `: ${text}`;
  if (read) return { Icon: checks ? Eye : CornerDownRight, label: "Read as", tone: "neutral", words: text };
  if (recipe) return { Icon: BookCheck, label: "Not read", tone: "neutral", words: `Follows its recipe${which}` };
  const words = `Needs a model${which}${like ? `. Or write it like: ${like}` : ""}`;
  return { Icon: Sparkles, label: "Not read", tone: "accent", words };
}

/** How the clauses of an action, or of an expected result, will be carried out. */
export function Clauses({ clauses, checks }: { clauses: Clause[]; checks: boolean }) {
  return clauses.map((clause, i) => {
    const { Icon, label, tone, words } = lookOf(clause, checks, clauses.length === 1);
    return (
      <p key={i} data-tone={tone}>
        <Icon size={12} role="img" aria-label={label} />
        <span>{words}</span>
      </p>
    );
  });
}
