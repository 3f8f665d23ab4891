import { Group, Modal, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { ImageOff } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import type { Run } from "@/api/results";
import { Chip } from "@/features/executions/parts";
import { Recording } from "@/features/live/Recording";
import { TextLink } from "@/ui/links";
import { RelativeTime } from "@/ui/Time";
import classes from "./pictures.module.css";
import type { Step } from "./steps";

type Mark = Schemas["RunMark"];

interface View {
  name: string;
  address: string | undefined;
  marks: Mark[];
  url?: string;
}

const marksOf = (step: Step | undefined, before: boolean) =>
  step?.marks?.filter((mark) => !!mark.before === before) ?? [];

interface Props {
  project: string;
  run: Run;
  step: Step;
  /** The last passing run, and the same step in it. */
  pass: Run | undefined;
  passed: Step | undefined;
}

/** The page after a step, before it, and in the last passing run. They take turns in one place, so that differences leap out. */
export function Pictures({ project, run, step, pass, passed }: Props) {
  const [chosen, setChosen] = useState("After");
  const [enlarged, modal] = useDisclosure();
  const views: View[] = [
    { name: "Before", address: step.before, marks: marksOf(step, true) },
    { name: "After", address: step.after, marks: marksOf(step, false), url: step.url },
    { name: "Last pass", address: passed?.after, marks: marksOf(passed, false), url: passed?.url },
  ].filter(({ address }) => address);
  const view = views.find(({ name }) => name === chosen) ?? views.find(({ name }) => name === "After") ?? views[0];
  const names = [...views.map(({ name }) => name), ...(run.recorded ? ["Video"] : [])];
  const filmed = run.recorded && (chosen === "Video" || !view);
  const choose = (name: string) => {
    setChosen(name);
    if (name === "Video") modal.close();
  };
  const chips = names.map((name) => (
    <Chip key={name} pressed={name === (filmed ? "Video" : view?.name)} onClick={() => choose(name)}>
      {name}
    </Chip>
  ));
  if (filmed) {
    // A step that never ended has no time of its own.
    const at = step.verdict && step.verdict !== "skipped" ? (step.at_ms ?? 0) : run.duration_ms;
    return (
      <figure className={classes.pictures}>
        <Group gap={4} wrap="nowrap" className={classes.choices}>
          {chips}
        </Group>
        <Recording project={project} run={run.id} at={at ?? 0} />
      </figure>
    );
  }
  if (!view) return null;
  // An action that takes its target away has it marked on the picture before.
  const acted =
    view.name === "After" ? views.find(({ name, marks }) => name === "Before" && marks.length > 0) : undefined;
  const marked = (kind: string) => view.marks.some((mark) => mark.kind === kind);
  const choices = (
    <Group gap={4} wrap="nowrap" className={classes.choices}>
      {chips}
      <Text c="dimmed" size="xs" truncate ml="auto" pl="sm" title={view.url}>
        {view.url}
      </Text>
    </Group>
  );
  return (
    <figure className={classes.pictures}>
      {choices}
      <button type="button" className={classes.enlarge} title="Enlarge" onClick={modal.open}>
        <Picture view={view} label={step.label} />
      </button>
      <div className={classes.legend}>
        {marked("target") && <span data-kind="target">Acted on</span>}
        {marked("evidence") && <span data-kind="evidence">Read for a check</span>}
        {view.name === "Last pass" && pass && passed && (
          <TextLink
            to="/p/$project/runs/$run"
            params={{ project, run: pass.id }}
            search={{ [passed.isPrecondition ? "precondition" : "step"]: passed.number }}
          >
            {passed.label} of the run that passed <RelativeTime at={pass.finished_at} />
          </TextLink>
        )}
      </div>
      {acted && (
        <button type="button" className={classes.acted} onClick={() => setChosen(acted.name)}>
          <Picture view={acted} label={step.label} />
          <span className={classes.legend}>
            <span data-kind="target">Where it acted</span>
          </span>
        </button>
      )}
      <Modal opened={enlarged} onClose={modal.close} title={step.label} size={1320} yOffset="3vh">
        {choices}
        <Picture view={view} label={step.label} />
      </Modal>
    </figure>
  );
}

const percent = (share: number) => `${share * 100}%`;

function Picture({ view: { name, address, marks }, label }: { view: View; label: string }) {
  const [lost, setLost] = useState<string>();
  if (lost === address) {
    return (
      <span className={classes.lost}>
        <ImageOff size={20} />
        The screenshot could not be loaded.
      </span>
    );
  }
  return (
    <span className={classes.picture}>
      <img src={address} alt={`${label}: ${name.toLowerCase()}`} onError={() => setLost(address)} />
      {marks.map(({ kind, x, y, width, height }) => (
        <i
          key={`${kind} ${x} ${y} ${width} ${height}`}
          data-kind={kind}
          style={{ left: percent(x), top: percent(y), width: percent(width), height: percent(height) }}
        />
      ))}
    </span>
  );
}
