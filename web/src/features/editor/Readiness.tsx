import { Text } from "@mantine/core";
import { Check, Sparkles, TriangleAlert } from "lucide-react";
import type { Schemas } from "@/api/client";
import { messageOf } from "@/ui/errors";
import { Tag } from "@/ui/Verdict";
import { wordsOf } from "./StepNote";

const statuses = {
  ready: { tone: "passed", icon: Check, label: "Needs no model" },
  needs_model: { tone: "accent", icon: Sparkles, label: "Needs the model" },
  needs_fixes: { tone: "blocked", icon: TriangleAlert, label: "Needs a look" },
} as const;

interface Props {
  reading?: Schemas["CaseReading"];
  error: unknown;
  component: boolean;
}

/** How near the whole case is to running. */
export function Readiness({ reading, error, component }: Props) {
  if (error)
    return (
      <Text size="xs" c="var(--blocked)">
        The steps could not be read. {messageOf(error)}
      </Text>
    );
  // What a component lacks, the cases that call it give.
  if (!reading || component) return null;
  const { tone, icon: Icon, label } = statuses[reading.status as keyof typeof statuses];
  return (
    <>
      <Tag tone={tone}>
        <Icon size={12} />
        {label}
      </Tag>
      {reading.findings && (
        <Text size="xs" c="var(--blocked)" flex={1}>
          {reading.findings.map(wordsOf).join(" ")}
        </Text>
      )}
    </>
  );
}
