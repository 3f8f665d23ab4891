import { Button, Tooltip } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { api, dataOf } from "@/api/client";
import { useProject } from "@/api/me";
import type { Execution } from "@/api/results";
import { saveFile } from "@/ui/saveFile";

export function ReportButton({ execution: { id: execution, number } }: { execution: Execution }) {
  const { project, name } = useProject();
  const download = useMutation({
    meta: { quiet: true },
    async mutationFn() {
      const params = { path: { project, execution } };
      const file = await dataOf(
        api.GET("/api/projects/{project}/executions/{execution}/report", { params, parseAs: "blob" }),
      );
      saveFile(file, `${name} execution ${number}.zip`);
    },
  });
  return (
    <Tooltip label="A zip with a page that anybody can open, the screenshots, and JUnit">
      <Button
        variant="default"
        leftSection={<Download size={15} />}
        loading={download.isPending}
        onClick={() => download.mutate()}
      >
        Download report
      </Button>
    </Tooltip>
  );
}
