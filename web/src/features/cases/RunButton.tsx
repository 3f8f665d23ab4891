import { Button, Group, Tooltip } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Play, SlidersHorizontal } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { api, dataOf, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useOpenExecution } from "@/features/executions/useOpenExecution";
import { layered } from "@/features/settings/layers";
import { usableCredentials } from "@/features/start/credentials";

const StartDialog = lazy(async () => ({ default: (await import("@/features/start/StartDialog")).StartDialog }));

/** More runs than this are not started by one click. */
const mostUnasked = 100;

type Selection = Schemas["Selection"];

async function lacksCredential(project: string, environment: Schemas["Environment"] | undefined, names: string[]) {
  if (names.length === 0) return false;
  const path = { project };
  const stored = await dataOf(api.GET("/api/projects/{project}", { params: { path } }));
  const { pool, credential_folder: folder } = layered(stored.settings, environment?.settings);
  // A list that cannot be read, as when Vault is away, is no reason to refuse: the dialog opens.
  const list = await dataOf(
    api.GET("/api/projects/{project}/credentials", { params: { path, query: { folder } } }),
  ).catch(() => undefined);
  const usable = usableCredentials(list, pool);
  return names.some((name) => !usable.includes(name));
}

/** Starts the cases if there is nothing to choose and nothing is missing, and gives the execution. */
async function startIfPlain(project: string, selection: Selection) {
  const params = { path: { project } };
  const environments = await dataOf(api.GET("/api/projects/{project}/environments", { params }));
  if (environments.length > 1) return undefined;
  const body = { selection, environment: environments[0]?.id };
  const needs = await dataOf(api.POST("/api/projects/{project}/execution-preview", { params, body }));
  if (needs.runs > mostUnasked || needs.missing_parameters.length + needs.need_account + needs.need_model > 0)
    return undefined;
  if (await lacksCredential(project, environments[0], needs.credentials)) return undefined;
  return dataOf(api.POST("/api/projects/{project}/executions", { params, body }));
}

interface Props {
  label: string;
  size?: "xs";
  /** Gives what to run, or nothing to give up. */
  selection: () => Promise<Selection | undefined>;
}

export function RunButton({ label, size, selection }: Props) {
  const { project } = useProject();
  const open = useOpenExecution();
  const [asking, setAsking] = useState<Selection>();
  const run = useMutation({
    meta: { quiet: true },
    async mutationFn(ask: boolean) {
      const picked = await selection();
      const execution = picked && !ask && (await startIfPlain(project, picked));
      if (execution) await open(execution);
      else setAsking(picked);
    },
  });
  return (
    <Group gap={1} wrap="nowrap">
      <Button
        size={size}
        radius="6px 0 0 6px"
        leftSection={<Play size={14} />}
        loading={run.isPending && !run.variables}
        onClick={() => run.mutate(false)}
      >
        {label}
      </Button>
      <Tooltip label="Run with options">
        <Button size={size} radius="0 6px 6px 0" px={8} aria-label="Run with options" onClick={() => run.mutate(true)}>
          <SlidersHorizontal size={14} />
        </Button>
      </Tooltip>
      <Suspense>{asking && <StartDialog selection={asking} onClose={() => setAsking(undefined)} />}</Suspense>
    </Group>
  );
}
