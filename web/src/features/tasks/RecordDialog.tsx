import { Button, Group, NativeSelect, Text } from "@mantine/core";
import { useEffect, useEffectEvent, useRef } from "react";
import { $api, api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useEnvironmentsQuery, useInProject } from "@/api/project";
import { Control } from "@/features/control/Control";
import { Player } from "@/features/live/Player";
import { useLive } from "@/features/live/useLive";
import { useConfirm } from "@/ui/confirm";
import { Dialog, FormDialog } from "@/ui/Dialog";
import { count } from "@/ui/format";
import { Notice } from "@/ui/states";
import { Section } from "./parts";
import { type Task, useStepsQuery, useTaskQuery } from "./queries";
import { type Step, StepLine } from "./Steps";
import classes from "./tasks.module.css";

const title = "Record by hand";

interface Props {
  /** The case as it stands in the editor. */
  content: Schemas["CaseContent"];
  /** A first step with no action is an expectation for the step before it. */
  onRecorded: (after: number, steps: Step[]) => void;
  onClose: () => void;
}

/** Plays a case up to a step, and turns what a person then does into steps. Mount it only while it is open. */
export function RecordDialog({ content, onRecorded, onClose }: Props) {
  const inProject = useInProject();
  const environments = useEnvironmentsQuery().data;
  const start = $api.useMutation("post", "/api/projects/{project}/recording", { meta: { inline: true, quiet: true } });
  if (start.data) {
    const { after } = start.variables.body;
    return (
      <Recording started={start.data} after={after} onDone={(steps) => onRecorded(after, steps)} onClose={onClose} />
    );
  }
  const places = content.case.steps.flatMap(({ action, expected }, i) =>
    action || expected ? [{ value: String(i + 1), label: `${i + 1}. ${(action || expected)?.slice(0, 70)}` }] : [],
  );
  return (
    environments && (
      <FormDialog
        title={title}
        action="Start"
        saving={start}
        onClose={onClose}
        onSubmit={(field) =>
          start.mutate({
            ...inProject,
            body: { ...content, after: Number(field("after")), environment: field("environment") },
          })
        }
      >
        <Text c="dimmed">
          Testhand plays the case in a real browser, and then you take over. Your clicks and typing become steps, and
          pointing at something adds an expectation.
        </Text>
        <NativeSelect
          name="after"
          label="Play up to and including"
          data={[{ value: "0", label: "No step: only open the app" }, ...places]}
          defaultValue={places.at(-1)?.value}
          data-autofocus
        />
        {environments.length > 0 && (
          <NativeSelect
            name="environment"
            label="Environment"
            data={environments.map(({ id, name }) => ({ value: id, label: name }))}
          />
        )}
      </FormDialog>
    )
  );
}

interface RecordingProps {
  started: Task;
  after: number;
  onDone: (steps: Step[]) => void;
  onClose: () => void;
}

function Recording({ started, after, onDone, onClose }: RecordingProps) {
  const { project } = useProject();
  const confirm = useConfirm();
  const task = useTaskQuery(started.id).data ?? started;
  const recorded = useStepsQuery(task.id);
  const steps = recorded.data?.steps ?? [];
  const live = useLive(project, started.run_id ?? "");
  const waitsForPerson = !!live.control?.paused && live.mayControl;

  const taken = useRef(false);
  useEffect(() => {
    if (!waitsForPerson || taken.current) return;
    taken.current = true;
    live.send({ do: "take" });
  }, [waitsForPerson, live.send]);

  // The list on screen may lack the last step.
  const finish = useEffectEvent(async () => onDone((await recorded.refetch()).data?.steps ?? steps));
  useEffect(() => void (task.status === "done" && finish()), [task.status]);

  async function cancel() {
    const question = {
      title: "Discard the recording?",
      text: "Its steps are not added.",
      action: "Discard",
      danger: true,
    };
    if (steps.length > 0 && !(await confirm({ ...question, refuse: "Keep it" }))) return;
    const params = { path: { project, task: task.id } };
    // If this is lost, the robot gives up by itself in a few minutes.
    api.POST("/api/projects/{project}/tasks/{task}/stop", { params }).catch(() => {});
    onClose();
  }

  const stopped = task.status === "stopped";
  const first = after + (steps[0]?.action ? 1 : 0);
  return (
    <Dialog title={title} width={stopped ? 560 : 1120} onClose={cancel}>
      <div className={stopped ? undefined : classes.recording} hidden={stopped && steps.length === 0}>
        {stopped ? null : live.control?.paused ? <Control live={live} /> : <Player live={live} />}
        <Section title="Recorded steps">
          {steps.length > 0 ? (
            <ol className={`${classes.box} ${classes.narrow}`}>
              {steps.map((step, i) => (
                <StepLine key={i} number={Math.max(first, 1) + i} step={step} />
              ))}
            </ol>
          ) : (
            <Text c="dimmed">
              {task.waiting
                ? `Waiting for ${task.waiting}.`
                : waitsForPerson
                  ? "None yet."
                  : "Testhand is playing the case…"}
            </Text>
          )}
        </Section>
      </div>
      {stopped && <Notice tone="failed">{task.reason}</Notice>}
      <Group justify="flex-end" gap={8}>
        <Button variant="default" onClick={cancel}>
          Cancel
        </Button>
        <Button
          disabled={steps.length === 0 || !(stopped || waitsForPerson)}
          onClick={() => (stopped ? onDone(steps) : live.send({ do: live.inControl ? "hand_back" : "resume" }))}
        >
          Add {steps.length > 0 ? count(steps.length, "step") : "the steps"}
        </Button>
      </Group>
    </Dialog>
  );
}
