import { Anchor, Button, Kbd, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { type Run, runsQuery, scriptQuery, type Trace } from "@/api/results";
import { useShortcuts } from "@/features/run/shortcuts";
import { withMod } from "@/ui/keys";
import { ButtonLink } from "@/ui/links";
import { PageBody } from "@/ui/Page";
import { Loaded } from "@/ui/states";
import { ManualStep, type Mark } from "./ManualStep";
import classes from "./manual.module.css";

const from = "/p/$project/runs/$run";

/** A run that a person carries out, and marks step by step. */
export function ManualSheet({ trace }: { trace: Trace }) {
  const { project } = useProject();
  const script = useQuery(scriptQuery(project, trace.run.id));
  return <Loaded query={script}>{(loaded) => <Sheet trace={trace} script={loaded} />}</Loaded>;
}

/** The steps' marks. One that was just given shows at once, and they are sent in the order given. */
function useMarks(project: string, { run, result }: Trace) {
  const [sent, setSent] = useState<Record<number, { mark: Mark; revision?: number } | undefined>>({});
  const scope = { id: run.id };
  const put = $api.useMutation("put", "/api/projects/{project}/runs/{run}/marks/{step}", { scope });
  const conclude = $api.useMutation("post", "/api/projects/{project}/runs/{run}/conclude", { scope });
  const marks = result.steps.map(({ number, verdict, reason }) => {
    const own = sent[number];
    return own && (own.revision ?? Infinity) > run.revision ? { note: "", ...own.mark } : { verdict, note: reason };
  });
  async function give(step: number, mark: Mark) {
    setSent((all) => ({ ...all, [step]: { mark } }));
    const stored = await put
      .mutateAsync({ params: { path: { project, run: run.id, step } }, body: mark })
      .catch(() => undefined);
    setSent((all) =>
      all[step]?.mark === mark ? { ...all, [step]: stored && { mark, revision: stored.revision } } : all,
    );
  }
  const finish = () => conclude.mutate({ params: { path: { project, run: run.id } } });
  return { marks, give, finish, finishing: conclude.isPending };
}

function Sheet({ trace, script }: { trace: Trace; script: Schemas["RunsScript"] }) {
  const { project, canEdit } = useProject();
  const { run } = trace;
  const navigate = useNavigate({ from });
  const { marks, give, finish, finishing } = useMarks(project, trace);
  const asked = useSearch({ from }).step;
  const [current, setCurrent] = useState(asked ?? Math.max(1, marks.findIndex(({ verdict }) => !verdict) + 1));
  const markable = canEdit && run.state !== "pending" && run.state !== "finished";
  const verdict =
    ["failed", "blocked"].find((bad) => marks.some((mark) => mark.verdict === bad)) ??
    (marks.every((mark) => mark.verdict) && "passed");

  function goTo(number: number) {
    const step = Math.max(1, Math.min(marks.length, number));
    setCurrent(step);
    void navigate({ search: { step }, replace: true });
  }
  function mark(step: number, given: Mark["verdict"]) {
    if (!markable || step > marks.length) return;
    void give(step, { verdict: given, note: marks[step - 1]?.note });
    goTo(given === "passed" ? step + 1 : step);
  }
  useShortcuts({
    j: () => goTo(current + 1),
    k: () => goTo(current - 1),
    p: () => mark(current, "passed"),
    f: () => mark(current, "failed"),
    b: () => mark(current, "blocked"),
  });
  function finishByKey() {
    // Leaving a note saves it.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (markable && verdict) finish();
  }
  useHotkeys([["mod+Enter", finishByKey]], []);

  return (
    <>
      <PageBody width={860}>
        <Preparation script={script} />
        <ol className={classes.steps}>
          {script.steps.map((step, place) => (
            <ManualStep
              key={place}
              number={place + 1}
              step={step}
              mark={marks[place] ?? { verdict: "", note: "" }}
              markable={markable}
              current={markable && place + 1 === current}
              onMark={(given) => mark(place + 1, given)}
              onNote={(given) => give(place + 1, given)}
            />
          ))}
        </ol>
      </PageBody>
      {markable ? (
        <footer className={classes.footer}>
          <Text c="dimmed" size="xs">
            <Kbd>P</Kbd> passed <Kbd>F</Kbd> failed <Kbd>B</Kbd> blocked <Kbd>J</Kbd> next <Kbd>K</Kbd> previous{" "}
            <Kbd>{withMod("Enter")}</Kbd> finish
          </Text>
          <Button disabled={!verdict} loading={finishing} onClick={finish}>
            {verdict
              ? `Finish as ${verdict}`
              : `${marks.filter((given) => given.verdict).length} of ${marks.length} marked`}
          </Button>
        </footer>
      ) : (
        canEdit && run.state === "finished" && <NextManual project={project} run={run} />
      )}
    </>
  );
}

function Preparation({ script: { address, preconditions, data } }: { script: Schemas["RunsScript"] }) {
  if (!address && !data && preconditions.length === 0) return null;
  return (
    <dl className={classes.preparation}>
      {address && (
        <>
          <dt>App</dt>
          <dd>
            <Anchor
              href={/^https?:\/\//i.test(address) ? address : `https://${address}`}
              target="_blank"
              rel="noreferrer"
            >
              {address}
            </Anchor>
          </dd>
        </>
      )}
      {preconditions.length > 0 && (
        <>
          <dt>Preconditions</dt>
          <dd>{preconditions.join("\n")}</dd>
        </>
      )}
      {data && (
        <>
          <dt>Test data</dt>
          <dd>{data}</dd>
        </>
      )}
    </dl>
  );
}

const focus = (link: HTMLElement | null) => link?.focus();

function NextManual({ project, run }: { project: string; run: Run }) {
  const runs = useQuery(runsQuery(project, run.execution_id)).data ?? [];
  const waiting = runs.filter(({ type, state, id }) => type === "manual" && state === "queued" && id !== run.id);
  const next = waiting.find(({ position }) => position > run.position) ?? waiting[0];
  if (!next) return null;
  return (
    <footer className={classes.footer}>
      <Text c="dimmed" truncate>
        Next: {next.title}
      </Text>
      <ButtonLink to="/p/$project/runs/$run" params={{ project, run: next.id }} ref={focus}>
        Next manual run
      </ButtonLink>
    </footer>
  );
}
