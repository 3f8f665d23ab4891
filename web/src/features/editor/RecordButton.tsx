import { Button } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { CircleDot } from "lucide-react";
import { lazy, Suspense } from "react";
import type { Schemas } from "@/api/client";
import { contentOf, type Draft, isBlank, type Rows } from "./draft";
import type { Change } from "./useDraft";

const RecordDialog = lazy(async () => ({ default: (await import("@/features/tasks/RecordDialog")).RecordDialog }));

/** Puts recorded steps in after a number of rows. A first one with no action belongs to the row before it. */
function withRecorded(rows: Rows, after: number, steps: Schemas["TaskStep"][]): Rows {
  const added = steps.map(({ action = "", expected = "" }) => [action, expected, ""]);
  const [first, before] = [added[0], rows[after - 1]];
  if (after === 0 || !first || first[0] || isBlank(before)) return rows.toSpliced(after, 0, ...added);
  const [action = "", expected, data = ""] = before ?? [];
  return rows.toSpliced(
    after - 1,
    1,
    [action, [expected, first[1]].filter(Boolean).join("\n"), data],
    ...added.slice(1),
  );
}

export function RecordButton({ draft, change }: { draft: Draft; change: Change }) {
  const [recording, dialog] = useDisclosure();
  return (
    <>
      <Button variant="subtle" color="gray" size="xs" leftSection={<CircleDot size={14} />} onClick={dialog.open}>
        Record by hand
      </Button>
      <Suspense>
        {recording && (
          <RecordDialog
            content={contentOf(draft)}
            onClose={dialog.close}
            onRecorded={(after, steps) => {
              change("steps", (rows) => withRecorded(rows, after, steps));
              dialog.close();
            }}
          />
        )}
      </Suspense>
    </>
  );
}
