import { Button, Group, Loader, Tabs, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { api, dataOf, rawBody, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { Dialog } from "@/ui/Dialog";
import { count, formatNumber } from "@/ui/format";
import { FormError, Loaded, Notice } from "@/ui/states";
import { toast } from "@/ui/toast";
import { Tag } from "@/ui/Verdict";
import classes from "./cases.module.css";
import { FolderInput } from "./FolderInput";
import { Columns, Problems, Sample } from "./ImportPreview";

const maxFileBytes = 100 << 20;

export function ImportDialog({
  file,
  folder: startFolder,
  onClose,
}: {
  file: File;
  folder: string;
  onClose: () => void;
}) {
  const { project } = useProject();
  const [folder, setFolder] = useState(startFolder);
  const [settledFolder] = useDebouncedValue(folder, 400);
  const [roles, setRoles] = useState<Record<string, string>>({});
  const [chosenTab, setTab] = useState<string | null>(null);
  const query = {
    name: file.name,
    folder: settledFolder,
    column: Object.entries(roles).map(([key, role]) => `${key}=${role}`),
  };
  const request = { params: { path: { project }, query }, ...rawBody(file) };
  const preview = useQuery({
    queryKey: ["import", useId(), query],
    async queryFn({ signal }) {
      if (file.size === 0) throw new Error("The file is empty.");
      if (file.size > maxFileBytes) throw new Error("The file is larger than 100 MB. Split it, and import the parts.");
      return dataOf(api.POST("/api/projects/{project}/import/preview", { ...request, signal }));
    },
    placeholderData: keepPreviousData,
    staleTime: "static",
    gcTime: 0,
  });
  const save = useMutation({
    meta: { inline: true },
    mutationFn: () => dataOf(api.POST("/api/projects/{project}/import", request)),
    onSuccess(report) {
      toast(`Imported ${count(report.new + report.changed, "case")} from ${file.name}.`);
      onClose();
    },
  });
  const report = preview.data;
  const changes = report && !report.refusal ? report.new + report.changed : 0;
  const current = !preview.isFetching && folder === settledFolder;
  const tab = chosenTab ?? (report?.refusal ? "columns" : "cases");

  return (
    <Dialog onClose={onClose} title={`Import ${file.name}`} width={920}>
      <Loaded query={preview}>
        {(report) => (
          <>
            {report.refusal ? <Notice tone="failed">{report.refusal}</Notice> : <Summary report={report} />}
            {(!report.refusal || report.columns.length > 0) && (
              <Tabs value={tab} onChange={setTab}>
                <Tabs.List>
                  <Tabs.Tab value="cases" disabled={!!report.refusal}>
                    Preview
                  </Tabs.Tab>
                  {report.columns.length > 0 && <Tabs.Tab value="columns">Columns</Tabs.Tab>}
                  <Tabs.Tab
                    value="problems"
                    disabled={!!report.refusal && report.problem_count === 0}
                    rightSection={
                      report.problem_count > 0 && <Tag tone="blocked">{formatNumber(report.problem_count)}</Tag>
                    }
                  >
                    Problems
                  </Tabs.Tab>
                </Tabs.List>
                <Tabs.Panel value="cases" className={classes.panel} tabIndex={0}>
                  <Sample report={report} />
                </Tabs.Panel>
                <Tabs.Panel value="columns" className={classes.panel}>
                  <Columns
                    report={report}
                    roles={roles}
                    onChange={(key, role) => {
                      setRoles({ ...roles, [key]: role });
                      setTab("columns");
                    }}
                  />
                </Tabs.Panel>
                <Tabs.Panel value="problems" className={classes.panel} tabIndex={0}>
                  <Problems report={report} />
                </Tabs.Panel>
              </Tabs>
            )}
          </>
        )}
      </Loaded>
      <FormError error={save.error} />
      <Group gap={8} align="flex-end" justify="flex-end">
        {!/\.zip$/i.test(file.name) && (
          <FolderInput label="Into the folder" w={260} mr="auto" value={folder} onChange={setFolder} />
        )}
        {report && !current && <Loader size="xs" mb={7} role="status" aria-label="Reading the file" />}
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button
          disabled={!current || (changes === 0 && !report?.archive)}
          loading={save.isPending}
          onClick={() => save.mutate()}
        >
          {changes > 0 ? `Import ${count(changes, "case")}` : "Import"}
        </Button>
      </Group>
    </Dialog>
  );
}

function Summary({ report }: { report: Schemas["ImportReport"] }) {
  const { archive } = report;
  const others = Object.entries({
    environment: archive?.environments,
    set: archive?.sets,
    "guidance note": archive?.guidance,
    recipe: archive?.recipes,
    attachment: archive?.attachments,
  }).flatMap(([thing, n]) => (n ? count(n, thing) : []));
  const parts = [
    report.new > 0 && `${count(report.new, "case")} will be added.`,
    report.changed > 0 && `${count(report.changed, "case")} will get a new version.`,
    report.unchanged > 0 && `${count(report.unchanged, "case is", "cases are")} already here, unchanged.`,
    others.length > 0 && `The file also holds ${new Intl.ListFormat("en").format(others)}.`,
    report.problem_count > 0 && `Look at ${count(report.problem_count, "problem")} first.`,
  ];
  return <Text role="status">{parts.filter(Boolean).join(" ") || "No case was found in this file."}</Text>;
}
