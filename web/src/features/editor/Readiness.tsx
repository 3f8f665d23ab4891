import { Stack } from "@mantine/core";
import { Check, Sparkles, TriangleAlert } from "lucide-react";
import type { Schemas } from "@/api/client";
import { messageOf } from "@/ui/errors";
import { Notice } from "@/ui/states";
import { Tag } from "@/ui/Verdict";
import { wordsOf } from "./StepNote";

const statuses = {
  ready: { tone: "passed", icon: Check, label: "Ready to run" },
  needs_model: { tone: "accent", icon: Sparkles, label: "Needs a model" },
  needs_fixes: { tone: "blocked", icon: TriangleAlert, label: "Needs a look" },
} as const;

/** How near the whole case is to running. */
export function Readiness({ status }: { status: string }) {
  const { tone, icon: Icon, label } = statuses[status as keyof typeof statuses];
  return (
    <Tag tone={tone}>
      <Icon size={12} />
      {label}
    </Tag>
  );
}

/** What is wrong with the case as a whole. It stands below the steps, so that they hold still as one types. */
export function Findings({ findings = [], error }: { findings?: Schemas["ReadinessFinding"][]; error: unknown }) {
  const lines = error ? [`The steps could not be read. ${messageOf(error)}`] : findings.map(wordsOf);
  if (lines.length === 0) return null;
  return (
    <Stack gap={6} mt={8}>
      {[...new Set(lines)].map((line) => (
        <Notice key={line} tone="blocked">
          {line}
        </Notice>
      ))}
    </Stack>
  );
}
