import { Checkbox, Text, VisuallyHidden } from "@mantine/core";
import { Link, useNavigate } from "@tanstack/react-router";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { oneOf } from "@/app/search";
import { count, formatMoment } from "@/ui/format";
import { RelativeTime } from "@/ui/Time";
import { lookOf, Tag, VerdictIcon } from "@/ui/Verdict";
import { type Column, type Rows, VirtualTable } from "@/ui/VirtualTable";
import classes from "./cases.module.css";
import { useListing } from "./listing";
import { sortKeys } from "./routes";
import type { Picked } from "./usePicked";

type Row = Schemas["CaseSummary"];

export function CaseTable({ rows, picked }: { rows: Rows<Row>; picked: Picked }) {
  const { project } = useProject();
  const { sort, descending, filter, change } = useListing();
  const navigate = useNavigate();
  const linkTo = (row: Row) => ({ to: "/p/$project/cases/$case", params: { project, case: row.id } }) as const;
  const some = picked.ids.length > 0;

  const columns: Column<Row>[] = [
    {
      key: "pick",
      width: "16px",
      header: (
        <>
          <VisuallyHidden>Selected</VisuallyHidden>
          <Checkbox
            aria-label="Select all"
            checked={some}
            indeterminate={some && picked.ids.length < rows.length}
            onChange={some ? picked.clear : picked.all}
          />
        </>
      ),
      cell: (row) => (
        <Checkbox
          aria-label={`Select ${row.key}`}
          tabIndex={-1}
          checked={picked.has(row.id)}
          readOnly
          onClick={(event) => picked.toggle(row.id, event.shiftKey)}
        />
      ),
    },
    {
      key: "key",
      header: "ID",
      width: "88px",
      sortable: true,
      cell: (row) => (
        <span className={classes.dim} title={row.key}>
          {row.key}
        </span>
      ),
    },
    {
      key: "title",
      header: "Title",
      width: "minmax(180px, 1fr)",
      sortable: true,
      cell: (row) => (
        <div className={classes.title}>
          <Link {...linkTo(row)} tabIndex={-1} title={row.title}>
            {row.title}
          </Link>
          <Labels row={row} />
        </div>
      ),
    },
    {
      key: "priority",
      header: "Priority",
      minor: true,
      width: "68px",
      sortable: true,
      cell: (row) => <span className={classes.dim}>{row.priority}</span>,
    },
    {
      key: "steps",
      header: "Steps",
      minor: true,
      width: "40px",
      align: "right",
      cell: (row) => <span className={classes.dim}>{row.steps}</span>,
    },
    {
      key: "results",
      header: "Last results",
      width: "100px",
      align: "right",
      cell: (row) => <LastResults row={row} project={project} />,
    },
    {
      key: "updated",
      header: "Changed",
      minor: true,
      width: "84px",
      align: "right",
      sortable: true,
      cell: (row) => (
        <span className={classes.dim}>
          <RelativeTime at={row.updated_at} />
        </span>
      ),
    },
  ];

  return (
    <VirtualTable
      label="Cases"
      shows={JSON.stringify([filter, sort, descending])}
      columns={columns}
      rows={rows}
      onOpen={(row) => navigate(linkTo(row))}
      isSelected={(row) => picked.has(row.id)}
      onToggle={(row, _index, range) => picked.toggle(row.id, range)}
      sort={sort && { key: sort, descending: descending ?? false }}
      onSort={(by) => change({ sort: oneOf(by?.key, sortKeys), descending: by?.descending || undefined })}
    />
  );
}

function Labels({ row }: { row: Row }) {
  return (
    <div className={classes.labels}>
      <span />
      {row.component && <Tag tone="accent">Component</Tag>}
      {row.manual && <Tag tone="accent">Manual</Tag>}
      {row.data_rows > 0 && <Tag tone="accent">{count(row.data_rows, "data row")}</Tag>}
      {row.tags
        .filter((tag) => tag.toLowerCase() !== "component")
        .slice(0, 6)
        .map((tag) => (
          <Tag key={tag}>{tag}</Tag>
        ))}
    </div>
  );
}

function LastResults({ row, project }: { row: Row; project: string }) {
  if (row.results.length === 0)
    return (
      <Text span c="var(--text-faint)">
        {row.component ? "–" : "Not run"}
      </Text>
    );
  return (
    <div className={classes.results}>
      {row.results.toReversed().map(({ run_id, verdict, flaky, finished_at }) => (
        <Link
          key={run_id}
          to="/p/$project/runs/$run"
          params={{ project, run: run_id }}
          tabIndex={-1}
          title={`${lookOf(flaky ? "flaky" : verdict).label}, ${formatMoment(finished_at)}`}
        >
          <VerdictIcon verdict={flaky ? "flaky" : verdict} />
        </Link>
      ))}
    </div>
  );
}
