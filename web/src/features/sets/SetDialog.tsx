import { Group, NativeSelect, Radio, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "@tanstack/react-router";
import { useState } from "react";
import { useProject } from "@/api/me";
import { useEnvironmentsQuery } from "@/api/project";
import classes from "@/features/settings/settings.module.css";
import { FormDialog } from "@/ui/Dialog";
import { fieldError } from "@/ui/errors";
import { type Fields, needed } from "@/ui/Form";
import { count } from "@/ui/format";
import { FilterFields } from "./FilterFields";
import { type CaseSet, type Selection, saveSet, useSelectedCases } from "./queries";

export function SetDialog({ set: opened, onClose }: { set: CaseSet; onClose: () => void }) {
  const { project } = useProject();
  const navigate = useNavigate();
  const environments = useEnvironmentsQuery().data ?? [];
  const [set, setSet] = useState(opened);
  const { selection } = set;
  const setFilter = (filter: Selection["filter"]) => setSet({ ...set, selection: { ...selection, filter } });
  const save = useMutation({
    meta: { inline: true },
    mutationFn: (field: Fields) =>
      saveSet(project, { ...set, name: field("name"), parallel: Number(field("parallel")) }),
    onSuccess({ id }) {
      onClose();
      void navigate({ to: "/p/$project/sets/$set", params: { project, set: id } });
    },
  });
  return (
    <FormDialog
      title={set.id ? "Edit the set" : "New set"}
      action={set.id ? "Save" : "Create"}
      width={560}
      saving={save}
      shown={["name"]}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <TextInput
        {...needed}
        name="name"
        label="Name"
        placeholder="Smoke tests"
        maxLength={100}
        defaultValue={set.name}
        error={fieldError(save.error, "name")}
        autoComplete="off"
        data-autofocus
      />
      <Radio.Group
        label="Its cases"
        value={selection.filter ? "filter" : "picked"}
        onChange={(kind) => setFilter(kind === "filter" ? (opened.selection.filter ?? {}) : undefined)}
      >
        <Group mt={4}>
          <Radio size="xs" value="picked" label="Those that I pick" />
          <Radio size="xs" value="filter" label="All that match a filter when it runs" />
        </Group>
      </Radio.Group>
      {selection.filter && (
        <>
          <FilterFields filter={selection.filter} onChange={setFilter} />
          <Matches selection={selection} />
        </>
      )}
      <div className={classes.fields}>
        <NativeSelect
          label="Environment"
          data={[
            { value: "", label: "Choose when starting" },
            ...environments.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          value={set.environment ?? ""}
          onChange={({ target }) => setSet({ ...set, environment: target.value })}
        />
        <TextInput
          {...needed}
          name="parallel"
          label="Runs at once"
          type="number"
          min={1}
          max={1000}
          defaultValue={set.parallel || 1}
        />
      </div>
    </FormDialog>
  );
}

function Matches({ selection }: { selection: Selection }) {
  const total = useSelectedCases(selection).query.data?.total;
  const picked = selection.cases?.length;
  return (
    <Text c="dimmed" role="status">
      {total === undefined
        ? "Counting…"
        : `That is ${count(total, "case")} now${picked ? ", with those picked by hand" : ""}.`}
    </Text>
  );
}
