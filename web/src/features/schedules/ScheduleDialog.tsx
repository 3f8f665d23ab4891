import { NativeSelect, Select, Text, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { useState } from "react";
import { $api } from "@/api/client";
import { useEnvironmentsQuery } from "@/api/project";
import type { CaseSet } from "@/features/sets/queries";
import settings from "@/features/settings/settings.module.css";
import { SecondTry } from "@/features/start/SecondTry";
import { FormDialog } from "@/ui/Dialog";
import { fieldError, messageOf } from "@/ui/errors";
import { needed } from "@/ui/Form";
import { type Schedule, useSaveSchedule } from "./queries";
import { cronOf, onClocksOf, type Rhythm, repeats, rhythmOf, weekdays } from "./rhythm";
import classes from "./schedules.module.css";

interface Props {
  stored: Schedule | undefined;
  sets: CaseSet[];
  onClose: () => void;
}

const ownZone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
const blank = { id: "", updated_at: 0, owner: "", name: "", cron: "0 2 * * *", time_zone: ownZone };

export function ScheduleDialog({ stored, sets, onClose }: Props) {
  const environments = useEnvironmentsQuery().data ?? [];
  const [schedule, setSchedule] = useState<Schedule>(stored ?? { ...blank, set: sets[0]?.id ?? "" });
  const [rhythm, setRhythm] = useState(() => rhythmOf(schedule.cron));
  const change = (part: Partial<Schedule>) => setSchedule({ ...schedule, ...part });
  const save = useSaveSchedule(onClose);
  const set = sets.find(({ id }) => id === schedule.set);
  const usual = environments.find(({ id }) => id === set?.environment);
  // As in the dialog that starts a set: with no environment of its own, it would have no address.
  const environment = schedule.environment ?? (stored || usual ? "" : (environments[0]?.id ?? ""));
  const cron = cronOf(rhythm);
  const zones = [...new Set([schedule.time_zone, "UTC", ...Intl.supportedValuesOf("timeZone")])];
  return (
    <FormDialog
      title={stored ? "Edit schedule" : "New schedule"}
      action="Save"
      width={540}
      saving={save}
      shown={["name", "cron", "time_zone"]}
      onSubmit={() => save.mutate({ ...schedule, name: schedule.name.trim() || (set?.name ?? ""), environment, cron })}
      onClose={onClose}
    >
      <TextInput
        label="Name"
        placeholder={set?.name}
        maxLength={100}
        value={schedule.name}
        onChange={({ target }) => change({ name: target.value })}
        error={fieldError(save.error, "name")}
        data-autofocus
      />
      <div className={settings.fields}>
        <NativeSelect
          label="Set"
          data={sets.map(({ id, name }) => ({ value: id, label: name }))}
          value={schedule.set}
          onChange={({ target }) => change({ set: target.value })}
        />
        <NativeSelect
          label="Environment"
          data={[
            { value: "", label: usual ? `The set's (${usual.name})` : "None" },
            ...environments.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          value={environment}
          onChange={({ target }) => change({ environment: target.value })}
        />
        <RhythmFields rhythm={rhythm} onChange={(part) => setRhythm({ ...rhythm, ...part })} />
        <Select
          label="Time zone"
          searchable
          allowDeselect={false}
          limit={50}
          nothingFoundMessage="Try the nearest large city"
          data={zones.map((zone) => ({ value: zone, label: zone.replaceAll("_", " ") }))}
          value={schedule.time_zone}
          onFocus={({ target }) => target.select()}
          onChange={(zone) => zone && change({ time_zone: zone })}
        />
      </div>
      <NextTimes cron={cron} zone={schedule.time_zone} />
      <SecondTry checked={!!schedule.retry_failures} onChange={(retry) => change({ retry_failures: retry })} />
      <Text c="dimmed" size="xs">
        It runs with the rights and credentials of whoever saved it last.
      </Text>
    </FormDialog>
  );
}

function RhythmFields({ rhythm, onChange }: { rhythm: Rhythm; onChange: (part: Partial<Rhythm>) => void }) {
  const { repeat } = rhythm;
  return (
    <>
      <NativeSelect
        label="Repeat"
        data={repeats}
        value={repeat}
        onChange={({ target }) => onChange({ repeat: target.value as Rhythm["repeat"], custom: cronOf(rhythm) })}
      />
      {repeat === "weekly" && (
        <NativeSelect
          label="Day"
          data={weekdays.map((label, day) => ({ value: String(day), label }))}
          value={rhythm.weekday}
          onChange={({ target }) => onChange({ weekday: target.value })}
        />
      )}
      {repeat === "custom" && (
        <TextInput
          {...needed}
          label="Minute, hour, day, month, weekday"
          placeholder="30 2 * * 1-5"
          maxLength={200}
          value={rhythm.custom}
          onChange={({ target }) => onChange({ custom: target.value })}
        />
      )}
      {repeat !== "custom" && repeat !== "hourly" && (
        <TextInput
          {...needed}
          type="time"
          label="Time"
          value={rhythm.time}
          onChange={({ target }) => onChange({ time: target.value })}
        />
      )}
    </>
  );
}

function NextTimes({ cron, zone }: { cron: string; zone: string }) {
  const [typed] = useDebouncedValue(cron, 200);
  const { data, error } = $api.useQuery(
    "get",
    "/api/schedule-times",
    { params: { query: { cron: typed, time_zone: zone } } },
    { enabled: !!typed, placeholderData: keepPreviousData },
  );
  return (
    <section className={classes.times} aria-label="Next times" aria-live="polite">
      <Text c={error ? "var(--failed)" : "dimmed"}>{error ? messageOf(error) : "Next times"}</Text>
      {!error && typed && data?.map((at) => <span key={at}>{onClocksOf(zone, at)}</span>)}
    </section>
  );
}
