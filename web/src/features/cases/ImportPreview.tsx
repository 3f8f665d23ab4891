// biome-ignore-all lint/suspicious/noArrayIndexKey: the rows of a file have only their places
import { NativeSelect, Table, Text } from "@mantine/core";
import { ChevronRight, CircleCheck } from "lucide-react";
import type { Schemas } from "@/api/client";
import { count } from "@/ui/format";
import { EmptyState } from "@/ui/states";
import { Tag } from "@/ui/Verdict";
import classes from "./cases.module.css";

type Report = Schemas["ImportReport"];

const effects = {
  new: <Tag tone="passed">New</Tag>,
  changed: <Tag tone="accent">Changed</Tag>,
  unchanged: <Tag>Unchanged</Tag>,
};

function More({ left, of }: { left: number; of: string }) {
  return (
    left > 0 && (
      <Text c="dimmed" p="xs">
        And {count(left, `more ${of}`)}.
      </Text>
    )
  );
}

export function Sample({ report }: { report: Report }) {
  return (
    <>
      {report.sample.map(({ case: read, effect, step_count }, i) => (
        <details key={i} className={classes.sample} open={i === 0}>
          <summary>
            <ChevronRight size={14} />
            <span className={classes.dim}>{read.id}</span>
            <Text span fw={500} truncate flex={1}>
              {read.title}
            </Text>
            <span className={classes.dim}>{[read.folder, count(step_count, "step")].filter(Boolean).join(" · ")}</span>
            {effects[effect]}
          </summary>
          <Table
            className={classes.steps}
            data={{
              head: ["Step", "Action", "Expected result", "Test data"],
              body: [
                ...(read.preconditions ?? []).map((text) => ["Before", text, "", ""]),
                ...read.steps.map((step, n) => [n + 1, step.action, step.expected, step.data]),
              ],
            }}
          />
          <More left={step_count - read.steps.length} of="step" />
        </details>
      ))}
      <More left={report.new + report.changed + report.unchanged - report.sample.length} of="case" />
    </>
  );
}

const roleLabels: Record<string, string> = {
  auto: "Recognised by Testhand",
  id: "ID",
  step: "Action",
  expected: "Expected result",
  data: "Test data",
  "step-number": "Step number",
  other: "Keep as an extra field",
  ignore: "Leave out",
};

const roleOption = (value: string) => ({
  value,
  label: roleLabels[value] ?? value.charAt(0).toUpperCase() + value.slice(1),
});

interface ColumnsProps {
  report: Report;
  /** The roles that the user chose, by column. */
  roles: Record<string, string>;
  onChange: (key: string, role: string) => void;
}

export function Columns({ report, roles, onChange }: ColumnsProps) {
  const body = report.columns.map(({ key, header, role, example }) => {
    const name = header || `Column ${key}`;
    const chosen = Object.hasOwn(roles, key);
    return [
      name,
      <Text key="example" c="dimmed" lineClamp={1}>
        {example}
      </Text>,
      <NativeSelect
        key="role"
        size="xs"
        aria-label={`What ${name} holds`}
        data={[...(chosen || role === "auto" ? ["auto"] : []), ...report.roles].map(roleOption)}
        value={chosen ? roles[key] : role}
        onChange={({ target }) => onChange(key, target.value)}
      />,
    ];
  });
  return <Table className={classes.columns} data={{ head: ["Column in the file", "Example", "Holds"], body }} />;
}

export function Problems({ report }: { report: Report }) {
  if (report.problem_count === 0) return <EmptyState icon={CircleCheck} tone="passed" title="No problems were found" />;
  const body = report.problems.map(({ source, message }) => [
    [source.sheet, source.row && `Row ${source.row}`].filter(Boolean).join(", ") || "The file",
    message,
  ]);
  return (
    <>
      <Table className={classes.problems} data={{ head: ["Where", "Problem"], body }} />
      <More left={report.problem_count - report.problems.length} of="problem" />
    </>
  );
}
