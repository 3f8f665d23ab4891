import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, dataOf, type Schemas } from "@/api/client";
import { queryClient } from "@/api/queries";
import { readStored, writeStored } from "@/app/stored";
import { useOpenExecution } from "@/features/executions/useOpenExecution";
import { addressOf, isAddress, layered, type Parameters, type Settings, urlOf } from "@/features/settings/layers";

type Environment = Schemas["Environment"];

/** What is to be run: one of the two. */
export interface Subject {
  selection?: Schemas["Selection"];
  set?: Schemas["Set"];
}

interface Choices {
  environment: string;
  parallel: number;
  retry: boolean;
  settings: Settings;
  manual: string[];
  /** Values for the parameters that nothing sets, whether to keep them, and the name of a new environment for them. */
  given: Parameters;
  keep: boolean;
  name: string;
}

function previewQuery(project: string, order: Schemas["RunsOrder"]) {
  const path = "/api/projects/{project}/execution-preview";
  return queryOptions({
    queryKey: ["post", path, project, order],
    queryFn: ({ signal }) => dataOf(api.POST(path, { params: { path: { project } }, body: order, signal })),
    gcTime: 0,
  });
}

function firstChoices(project: string, { set, selection }: Subject, environments: Environment[]): Choices {
  const last = readStored<Partial<Choices>>(`start:${project}`) ?? {};
  const wanted = set?.environment || last.environment;
  return {
    environment: (environments.find(({ id }) => id === wanted) ?? environments[0])?.id ?? "",
    parallel: (set ? set.parallel : last.parallel) || 1,
    retry: last.retry ?? false,
    settings: last.settings ?? {},
    manual: selection?.manual ?? [],
    given: {},
    keep: true,
    name: "",
  };
}

/** The choices of the start dialog, what they still lack, and the start itself. */
export function useStart(subject: Subject, project: Schemas["Project"], environments: Environment[]) {
  const openExecution = useOpenExecution();
  const [choices, setChoices] = useState(() => firstChoices(project.id, subject, environments));
  const choose = (change: Partial<Choices>) => setChoices((now) => ({ ...now, ...change }));
  const environment = environments.find(({ id }) => id === choices.environment);
  const inherited = layered(project.settings, environment?.settings);
  const selection = subject.set?.selection ?? subject.selection ?? {};
  const orderWith = (settings: Settings) => ({
    set: subject.set?.id,
    selection: { ...(!subject.set && selection), manual: choices.manual },
    environment: choices.environment,
    settings,
  });
  // What is given for missing parameters is left out, so that their fields stay while they are typed in.
  const [typed] = useDebouncedValue(choices.settings, 300);
  const preview = useQuery({ ...previewQuery(project.id, orderWith(typed)), placeholderData: keepPreviousData });
  const missing = preview.data?.missing_parameters ?? [];
  const given = Object.fromEntries(
    missing.map((name) => [name, choices.given[name]?.trim() ?? ""] as const).filter(([, value]) => value),
  );
  const usualName = urlOf(addressOf(layered(inherited, { parameters: given })))?.host.slice(0, 100) ?? "Default";
  const path = { project: project.id };

  /** Saves what was given in the environment, if that is wanted, and returns the environment's ID. */
  async function keepGiven(): Promise<string> {
    if (!choices.keep || Object.keys(given).length === 0) return choices.environment;
    const settings = {
      ...environment?.settings,
      parameters: layered(environment?.settings, { parameters: given }).parameters,
    };
    const saved = await dataOf(
      environment
        ? api.PUT("/api/projects/{project}/environments/{id}", {
            params: { path: { ...path, id: environment.id } },
            body: { ...environment, settings },
          })
        : api.POST("/api/projects/{project}/environments", {
            params: { path },
            body: { id: "", updated_at: 0, name: choices.name.trim() || usualName, settings },
          }),
    );
    await queryClient.invalidateQueries({ queryKey: ["get", "/api/projects/{project}/environments"] });
    choose({ environment: saved.id, given: {} });
    return saved.id;
  }

  const keep = useMutation({ mutationFn: keepGiven, meta: { inline: true } });
  const submit = useMutation({
    meta: { inline: true },
    gcTime: 0,
    async mutationFn({ pending }: { pending: boolean }) {
      // Enter may come before the preview, which then asks for the address.
      const needs = await queryClient.ensureQueryData(previewQuery(project.id, orderWith(choices.settings)));
      if (needs.missing_parameters.some(isAddress) && !addressOf({ parameters: given })) return;
      const kept = await keepGiven();
      const parameters = layered(choices.settings, { parameters: choices.keep ? {} : given }).parameters;
      const body = {
        ...orderWith({ ...choices.settings, parameters }),
        environment: kept,
        parallel: choices.parallel,
        retry_failures: choices.retry,
        pending,
      };
      const execution = await dataOf(api.POST("/api/projects/{project}/executions", { params: { path }, body }));
      // Parameters may be secret, and are not remembered.
      writeStored(`start:${project.id}`, {
        environment: kept,
        parallel: choices.parallel,
        retry: choices.retry,
        settings: { ...choices.settings, parameters: undefined },
      });
      await openExecution(execution);
    },
  });
  const settings = layered(inherited, choices.settings);
  return { choices, choose, selection, environment, inherited, settings, preview, missing, usualName, keep, submit };
}

export type Start = ReturnType<typeof useStart>;
