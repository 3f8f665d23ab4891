import { ActionIcon, Button, Group, Input, Stack, Text, TextInput } from "@mantine/core";
import { Lock, Plus, X } from "lucide-react";
import { useState } from "react";
import { fieldError } from "@/ui/errors";
import { baseUrl, isAddress, isEncrypted, nameKey, type Parameters, parameterOf } from "./layers";
import classes from "./settings.module.css";

interface Row {
  id: string;
  name: string;
  value: string;
  /** Its name comes from a lower layer or from the cases, and only its value is edited here. */
  offered?: boolean;
}

interface Props {
  initial: Parameters | undefined;
  inherited: Parameters | undefined;
  wanted: string[];
  error: unknown;
  onChange: (parameters: Parameters) => void;
}

const offer = (name: string): Row => ({ id: nameKey(name), name, value: "", offered: true });

function toParameters(rows: Row[]): Parameters {
  const given = rows.filter(({ name, value, offered }) => (offered ? value : name.trim()));
  return Object.fromEntries(given.map(({ name, value }) => [name.trim(), isAddress(name) ? value.trim() : value]));
}

/** The app's address, and the other parameters. It keeps its own rows, since one may be half typed. */
export function ParameterFields({ initial = {}, inherited = {}, wanted, error, onChange }: Props) {
  const [own, setOwn] = useState<Row[]>(() =>
    Object.entries(initial).map(([name, value]) => ({ ...offer(name), value, offered: isAddress(name) })),
  );
  const offers = new Map([baseUrl, ...Object.keys(inherited), ...wanted].map((name) => [nameKey(name), offer(name)]));
  const isTaken = ({ id }: Row) => own.some((row) => row.id === id || nameKey(row.name) === id);
  const all = [...own, ...[...offers.values()].filter((row) => !isTaken(row))];
  const address = all.find((row) => row.offered && isAddress(row.name));
  const rows = [
    ...all.filter((row) => row.offered && row !== address).sort((a, b) => a.id.localeCompare(b.id)),
    ...all.filter((row) => !row.offered),
  ];
  const update = (next: Row[]) => {
    setOwn(next);
    onChange(toParameters(next));
  };
  const put = (row: Row) =>
    update(own.some(({ id }) => id === row.id) ? own.map((old) => (old.id === row.id ? row : old)) : [...own, row]);
  const errorOf = (row: Row) => fieldError(error, `settings.parameters.${row.name.trim()}`);
  const listError = fieldError(error, "settings.parameters");
  return (
    <>
      {address && (
        <TextInput
          label="Address of the app"
          placeholder={parameterOf(inherited, baseUrl) ?? "https://app.example.com"}
          value={address.value}
          onChange={({ target }) => put({ ...address, value: target.value })}
          error={errorOf(address)}
          inputMode="url"
        />
      )}
      <Input.Wrapper
        label="Parameters"
        labelElement="div"
        description="Values for <<name>> in steps. One whose name sounds secret is stored encrypted."
        error={!all.some(errorOf) && listError}
      >
        <Stack gap={6} mt={6} align="flex-start">
          {rows.map((row) => (
            <ParameterRow
              key={row.id}
              row={row}
              inherited={parameterOf(inherited, row.name)}
              twice={all.some((other) => other !== row && row.name && nameKey(other.name) === nameKey(row.name))}
              error={errorOf(row)}
              onChange={put}
              onRemove={() => update(own.filter(({ id }) => id !== row.id))}
            />
          ))}
          <Button
            variant="default"
            size="xs"
            leftSection={<Plus size={14} />}
            onClick={() => put({ id: `new ${Math.random()}`, name: "", value: "" })}
          >
            Add a parameter
          </Button>
        </Stack>
      </Input.Wrapper>
    </>
  );
}

interface RowProps {
  row: Row;
  inherited: string | undefined;
  twice: boolean;
  error: string | undefined;
  onChange: (row: Row) => void;
  onRemove: () => void;
}

function ParameterRow({ row, inherited, twice, error, onChange, onRemove }: RowProps) {
  const [replacing, setReplacing] = useState(false);
  const name = row.name || "the new parameter";
  // An encrypted value opens only under its own name.
  const locked = isEncrypted(row.value);
  const problem = twice ? "Another parameter has this name." : "";
  return (
    <div className={classes.parameter}>
      {row.offered || locked ? (
        <Text truncate lh="32px" px={12}>
          {row.name}
        </Text>
      ) : (
        <TextInput
          aria-label="Parameter name"
          placeholder="Name"
          value={row.name}
          onChange={({ target }) => onChange({ ...row, name: target.value })}
          autoFocus={row.name === ""}
          required={row.value !== ""}
          maxLength={100}
          error={problem}
          ref={(input) => input?.setCustomValidity(problem)}
        />
      )}
      {locked ? (
        <Group gap={6} pl={12} h={32} wrap="nowrap">
          <Lock size={14} />
          <Text flex={1}>Set, and encrypted</Text>
          <Button
            variant="default"
            size="xs"
            aria-label={`Replace ${name}`}
            onClick={() => {
              setReplacing(true);
              onChange({ ...row, value: "" });
            }}
          >
            Replace
          </Button>
        </Group>
      ) : (
        <TextInput
          aria-label={`Value of ${name}`}
          placeholder={inherited && isEncrypted(inherited) ? "Set, and encrypted" : (inherited ?? "Value")}
          value={row.value}
          onChange={({ target }) => onChange({ ...row, value: target.value })}
          autoFocus={replacing}
          required={replacing}
          autoComplete="off"
          error={error}
        />
      )}
      {!row.offered && (
        <ActionIcon aria-label={`Remove ${name}`} size={32} onClick={onRemove}>
          <X size={15} />
        </ActionIcon>
      )}
    </div>
  );
}
