import { Button, Menu, Text } from "@mantine/core";
import { KeyRound, MousePointer2, Pause, Play, StepForward, Undo2, X } from "lucide-react";
import type { Ref } from "react";
import type { Live } from "@/features/live/useLive";
import { Countdown } from "./Countdown";
import classes from "./control.module.css";

const fieldNames: Record<string, string> = { username: "user name", password: "password", totp: "one-time code" };

const plain = { variant: "default", size: "xs" } as const;

function statusOf({ control, controller, inControl, phase }: Live): string {
  if (phase === "ended") return "The run has ended.";
  if (control?.pausing) return "Stopping after the action under way…";
  if (inControl) return "You are in control.";
  if (controller) return `${controller} is in control.`;
  if (control?.question) return "Nobody is in control.";
  return control?.paused ? "Paused." : "Testhand is in control.";
}

interface Props {
  live: Live;
  handBack: Ref<HTMLButtonElement>;
  onTyped(): void;
}

export function Toolbar({ live, handBack, onTyped }: Props) {
  const { control = {}, controller, inControl, send } = live;
  const free = live.mayControl && !controller && live.phase !== "waiting";
  const stopped = control.paused || control.pausing;
  return (
    <div className={classes.toolbar}>
      <Text size="sm" className={classes.status}>
        <span role="status">{statusOf(live)}</span>{" "}
        {control.paused && !control.question && !inControl && (
          <Text span c="dimmed" inherit>
            Goes on by itself in <Countdown until={control.until} />
          </Text>
        )}
      </Text>
      {free && !control.question && (
        <>
          <Button
            {...plain}
            leftSection={stopped ? <Play size={15} /> : <Pause size={15} />}
            onClick={() => send({ do: stopped ? "resume" : "pause" })}
          >
            {stopped ? "Resume" : "Pause"}
          </Button>
          <Button
            {...plain}
            leftSection={<StepForward size={15} />}
            disabled={!control.paused}
            onClick={() => send({ do: "step" })}
          >
            One step
          </Button>
        </>
      )}
      {inControl && (control.tabs ?? 0) > 1 && (
        <Button {...plain} leftSection={<X size={15} />} onClick={() => send({ do: "close_tab" })}>
          Close tab
        </Button>
      )}
      {inControl && control.credentials && (
        <Menu position="bottom-end" returnFocus={false} onClose={onTyped}>
          <Menu.Target>
            <Button {...plain} leftSection={<KeyRound size={15} />}>
              Type credential
            </Button>
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Label>Into the field that you last clicked</Menu.Label>
            {control.credentials.flatMap(({ name, fields }) =>
              fields.map((field) => (
                <Menu.Item key={`${name}.${field}`} onClick={() => send({ do: "credential", name, field })}>
                  {name}: {fieldNames[field]}
                </Menu.Item>
              )),
            )}
          </Menu.Dropdown>
        </Menu>
      )}
      {(free || inControl) && (
        <Button
          ref={handBack}
          size="xs"
          variant={inControl || control.question ? "filled" : "default"}
          leftSection={inControl ? <Undo2 size={15} /> : <MousePointer2 size={15} />}
          onClick={() => send({ do: inControl ? "hand_back" : "take" })}
        >
          {inControl ? "Hand back" : "Take control"}
        </Button>
      )}
    </div>
  );
}
