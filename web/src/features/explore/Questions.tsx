import { Button, Group, Text } from "@mantine/core";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { PageSource } from "@/features/tasks/PageSource";
import { Section, Shot } from "@/features/tasks/parts";
import { type Task, useInTask } from "@/features/tasks/queries";
import tasks from "@/features/tasks/tasks.module.css";
import { Tag } from "@/ui/Verdict";

/** Requests that the explorer has stopped. Each holds up only the cases that need it. */
export function Questions({ task }: { task: Task }) {
  if (!task.questions?.length) return null;
  return (
    <Section title="Questions" beside="Each holds up only the cases that need it">
      <ul className={tasks.box}>
        {task.questions.map((question, place) => (
          <Question key={question.key} task={task} question={question} number={place + 1} />
        ))}
      </ul>
    </Section>
  );
}

function Question({ task, question, number }: { task: Task; question: Schemas["TaskInquiry"]; number: number }) {
  const { canEdit } = useProject();
  const { path } = useInTask(task.id).params;
  const answer = $api.useMutation("post", "/api/projects/{project}/tasks/{task}/questions/{number}/answer");
  const open = !question.answer && task.status !== "done";
  return (
    <li className={tasks.goal}>
      <div>
        <Text className={tasks.lines}>{question.text}</Text>
        <Text size="xs" c="dimmed">
          {question.url} <PageSource path={question.source} />
        </Text>
        <Group gap={8} mt={8}>
          {open && canEdit ? (
            Object.entries({ allow: "Allow", refuse: "Refuse" }).map(([text, label]) => (
              <Button
                key={text}
                variant="default"
                size="xs"
                loading={answer.isPending && answer.variables.body.text === text}
                onClick={() => answer.mutate({ params: { path: { ...path, number } }, body: { text } })}
              >
                {label}
              </Button>
            ))
          ) : (
            <Tag tone={open ? "blocked" : "neutral"}>
              {question.answer
                ? `${question.answer.text === "allow" ? "Allowed" : "Refused"} by ${question.answered_by}`
                : "Not answered"}
            </Tag>
          )}
        </Group>
      </div>
      <Shot path={question.screenshot} of="The page that the explorer was on" width={120} />
    </li>
  );
}
