import { Button, Group, Loader, Text, Textarea, Title } from "@mantine/core";
import { type FormEvent, useEffect, useRef, useState } from "react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { withMod } from "@/ui/keys";
import { submitOnModEnter } from "./parts";
import type { Task } from "./queries";
import classes from "./tasks.module.css";
import type { Plan } from "./usePlan";

export function Conversation({ task, authoring, plan }: { task: Task; authoring: Schemas["Authoring"]; plan: Plan }) {
  const { canEdit } = useProject();
  const [text, setText] = useState("");
  const log = useRef<HTMLDivElement>(null);
  const messages = [{ from: "person", text: authoring.prompt }, ...authoring.conversation];
  const thinking = task.under_way && task.stage === "plan";
  useEffect(() => void log.current?.scrollTo({ top: log.current.scrollHeight }), [messages.length, thinking]);

  async function send(event: FormEvent) {
    event.preventDefault();
    if (plan.editable && !plan.pending && text.trim() && (await plan.act({ do: "say", text }))) setText("");
  }

  return (
    <aside className={classes.side} aria-label="Conversation">
      <Title order={2} size="h3">
        Conversation
      </Title>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className={classes.messages} ref={log} role="log" aria-label="Messages" tabIndex={0}>
        {messages.map(({ from, text }, i) => (
          <div key={i} className={classes.message} data-from={from}>
            {from === "agent" && <b>Agent</b>}
            {text}
          </div>
        ))}
        {thinking && (
          <Group gap={8} wrap="nowrap">
            <Loader size={14} aria-hidden />
            <Text c="dimmed">{task.waiting ? `Waiting for ${task.waiting}` : "Working on the outline…"}</Text>
          </Group>
        )}
      </div>
      {canEdit && task.status !== "done" && (
        <form onSubmit={send}>
          <Textarea
            aria-label="Message"
            placeholder="Ask for a change, such as: also check the confirmation"
            autosize
            minRows={2}
            maxRows={8}
            maxLength={8000}
            value={text}
            onChange={({ target }) => setText(target.value)}
            onKeyDown={submitOnModEnter}
          />
          <Group justify="flex-end" gap="sm" mt={8}>
            <Text size="xs" c="dimmed">
              {task.under_way && !thinking ? "Stop the build to change the outline." : withMod("Enter")}
            </Text>
            <Button
              type="submit"
              variant="default"
              size="xs"
              disabled={!plan.editable || !text.trim()}
              loading={plan.pending === "say"}
            >
              Send
            </Button>
          </Group>
        </form>
      )}
    </aside>
  );
}
