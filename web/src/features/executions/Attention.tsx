import { Stack } from "@mantine/core";
import { useProject } from "@/api/me";
import type { Run } from "@/api/results";
import { count } from "@/ui/format";
import { ButtonLink } from "@/ui/links";
import { Notice } from "@/ui/states";

/** The runs that go nowhere without a person, which a long table would hide. */
export function Attention({ runs }: { runs: Run[] }) {
  const { project, canEdit } = useProject();
  const asking = runs.filter(({ state, need }) => state === "paused" && need);
  const manual = runs.filter(({ type, state }) => type === "manual" && state === "queued");
  if (!canEdit || asking.length + manual.length === 0) return null;
  const open = (run: Run, words: string) => (
    <ButtonLink variant="default" size="xs" to="/p/$project/runs/$run" params={{ project, run: run.id }}>
      {words}
    </ButtonLink>
  );
  return (
    <Stack gap={6} px="var(--gutter)" pt={10}>
      {asking[0] && (
        <Notice tone="blocked" action={open(asking[0], "Help it")}>
          {asking[0].title} {asking.length > 1 ? `and ${count(asking.length - 1, "other run")} need` : "needs"} a
          person.
        </Notice>
      )}
      {manual[0] && (
        <Notice action={open(manual[0], "Open the next")}>
          {count(manual.length, "run is", "runs are")} to be done by hand.
        </Notice>
      )}
    </Stack>
  );
}
