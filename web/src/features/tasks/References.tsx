import { CloseButton, Group, Select, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { Section, Shot } from "./parts";
import classes from "./tasks.module.css";

/** One that has just been picked has no screenshots yet. */
export type Reference = Omit<Schemas["ReferenceCase"], "screenshots"> & { screenshots?: string[] };

const most = 3;

interface Props {
  value: Reference[];
  /** Without it, they are only shown. */
  onChange?: (value: Reference[]) => void;
  empty: string;
}

export function References({ value, onChange, empty }: Props) {
  return (
    <Section title="Reference cases" beside={value.length ? "The model sees screenshots of their last pass." : empty}>
      {value.length > 0 && (
        <ul className={classes.box}>
          {value.map(({ id, key, title, screenshots }) => (
            <li key={id} className={classes.line}>
              <Text flex={1}>
                <Text span c="dimmed" mr={8}>
                  {key}
                </Text>
                {title}
              </Text>
              <Group gap={6} wrap="nowrap">
                {screenshots?.map((path, i) => (
                  <Shot key={path} path={path} of={`${title}, ${i + 1} of ${screenshots.length}`} width={56} />
                ))}
                {screenshots?.length === 0 && <Text c="dimmed">No screenshots: it has not passed yet</Text>}
              </Group>
              {onChange && (
                <CloseButton
                  size="sm"
                  aria-label={`Remove ${title}`}
                  onClick={() => onChange(value.filter((other) => other.id !== id))}
                />
              )}
            </li>
          ))}
        </ul>
      )}
      {onChange && value.length < most && <Picker taken={value} onPick={(picked) => onChange([...value, picked])} />}
    </Section>
  );
}

function Picker({ taken, onPick }: { taken: Reference[]; onPick: (picked: Reference) => void }) {
  const { project } = useProject();
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed, 150);
  const found = $api
    .useQuery(
      "get",
      "/api/projects/{project}/cases",
      { params: { path: { project }, query: { search, last_verdict: "passed", limit: 20 } } },
      { placeholderData: keepPreviousData },
    )
    .data?.items.filter(({ id }) => !taken.some((other) => other.id === id));
  return (
    <Select
      key={taken.length}
      mt={taken.length ? 8 : 0}
      aria-label="Add a reference case"
      placeholder="Add a case that has passed…"
      leftSection={<Search size={15} />}
      searchable
      nothingFoundMessage="No case that has passed matches."
      data={found?.map(({ id, key, title }) => ({ value: id, label: `${key} ${title}` }))}
      filter={({ options }) => options}
      value={null}
      onSearchChange={setTyped}
      onChange={(picked) => {
        const c = found?.find(({ id }) => id === picked);
        if (c) onPick({ id: c.id, key: c.key, title: c.title });
        setTyped("");
      }}
    />
  );
}
