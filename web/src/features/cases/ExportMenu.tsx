import { Button, Menu } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { api, dataOf, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { count } from "@/ui/format";
import { saveFile } from "@/ui/saveFile";

type Format = Schemas["CaseExport"]["format"];

const formats: [Format, string][] = [
  ["xlsx", "Excel"],
  ["csv", "CSV"],
  ["md", "Markdown"],
  ["json", "JSON"],
];

interface Props {
  selection: Schemas["Selection"];
  cases: number;
  size?: "xs";
  withProject?: boolean;
}

export function ExportMenu({ selection, cases, size, withProject }: Props) {
  const { project, name } = useProject();
  const download = useMutation({
    meta: { quiet: true },
    async mutationFn(format: Format) {
      const file = await dataOf(
        api.POST("/api/projects/{project}/export", {
          params: { path: { project } },
          body: { format, selection },
          parseAs: "blob",
        }),
      );
      saveFile(file, `${name} cases.${format}`);
    },
  });
  return (
    <Menu position="bottom-end" width={200}>
      <Menu.Target>
        <Button size={size} variant="default" leftSection={<Download size={14} />} loading={download.isPending}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>{count(cases, "case")} as</Menu.Label>
        {formats.map(([format, label]) => (
          <Menu.Item key={format} onClick={() => download.mutate(format)}>
            {label}
          </Menu.Item>
        ))}
        {withProject && (
          <>
            <Menu.Divider />
            <Menu.Item component="a" href={`/api/projects/${project}/export`} download>
              The whole project (zip)
            </Menu.Item>
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}
