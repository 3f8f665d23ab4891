import { Button, Group, Text, Textarea, Title } from "@mantine/core";
import { MousePointer2 } from "lucide-react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { Form, needed } from "@/ui/Form";
import { FormError } from "@/ui/states";
import { Shot, submitOnModEnter } from "./parts";
import { type Note, type Task, useInTask } from "./queries";
import classes from "./tasks.module.css";

interface Props {
  task: Task;
  /** Its place among the task's questions, from 1. */
  number: number;
  question: Note;
  /** A person may take the browser over, and not only answer in words. */
  byHand?: boolean;
}

export function Question({ task, number, question, byHand }: Props) {
  const { canEdit } = useProject();
  const { path } = useInTask(task.id).params;
  const answer = $api.useMutation("post", "/api/projects/{project}/tasks/{task}/questions/{number}/answer", {
    meta: { inline: true },
  });
  const send = (body: Schemas["TaskAnswer"]) => answer.mutate({ params: { path: { ...path, number } }, body });
  const sending = answer.isPending && (answer.variables.body.by_hand ? "hand" : "words");
  return (
    <section className={classes.card} data-tone="blocked" aria-label="Question">
      <Group align="flex-start" wrap="nowrap">
        <div style={{ flex: 1, minWidth: 0 }}>
          <Title order={2}>The agent needs your input</Title>
          <Text mt={4} className={classes.lines}>
            {question.text}
          </Text>
        </div>
        <Shot path={question.screenshot} of="The page that the agent was on" width={120} />
      </Group>
      {canEdit && (
        <Form onSubmit={(field) => send({ text: field("text") })}>
          <Textarea
            {...needed}
            name="text"
            aria-label="Answer"
            placeholder="Answer in words. They go to the model, so leave passwords out."
            autosize
            minRows={2}
            maxLength={8000}
            onKeyDown={submitOnModEnter}
          />
          <FormError error={answer.error} />
          <Group justify="flex-end" gap={8}>
            {byHand && (
              <Button
                variant="default"
                leftSection={<MousePointer2 size={15} />}
                loading={sending === "hand"}
                onClick={() => send({ by_hand: true })}
              >
                Show it in the browser
              </Button>
            )}
            <Button type="submit" loading={sending === "words"}>
              Send the answer
            </Button>
          </Group>
        </Form>
      )}
    </section>
  );
}
