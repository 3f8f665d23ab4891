import { Button, Kbd, Select, TextInput } from "@mantine/core";
import { useDebouncedCallback, useHotkeys } from "@mantine/hooks";
import { Search } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { oneOf } from "@/app/search";
import { lookOf } from "@/ui/Verdict";
import classes from "./cases.module.css";
import { useListing, useNames } from "./listing";
import { lastVerdicts } from "./routes";

export function Filters() {
  const { tag, priority, last_verdict, narrowed, change, widen } = useListing();
  const tags = useNames("tags");
  const priorities = useNames("priorities");
  const verdicts = lastVerdicts.map((value) => ({ value, label: lookOf(value).label }));
  const filter = (label: string) =>
    ({
      "aria-label": label,
      placeholder: label,
      size: "xs",
      w: 120,
      allowDeselect: true,
      comboboxProps: { width: 200, position: "bottom-start" },
    }) as const;
  return (
    <div className={classes.bar}>
      <SearchBox />
      <Select
        {...filter("Last result")}
        data={verdicts}
        value={last_verdict ?? null}
        onChange={(value) => change({ last_verdict: oneOf(value, lastVerdicts) })}
      />
      {tags.length > 0 && (
        <Select
          {...filter("Tag")}
          searchable
          limit={100}
          data={tags}
          value={tag ?? null}
          onChange={(value) => change({ tag: value ?? undefined })}
        />
      )}
      {priorities.length > 0 && (
        <Select
          {...filter("Priority")}
          data={priorities}
          value={priority ?? null}
          onChange={(value) => change({ priority: value ?? undefined })}
        />
      )}
      {narrowed && (
        <Button variant="subtle" color="gray" size="xs" onClick={widen}>
          Clear filters
        </Button>
      )}
    </div>
  );
}

function SearchBox() {
  const { search = "", change } = useListing();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(search);
  const submit = useDebouncedCallback((text: string) => change({ search: text || undefined }), 120);
  // The address lags behind the typing, so it only counts when it is changed from elsewhere.
  useEffect(() => {
    if (document.activeElement !== input.current) setTyped(search);
  }, [search]);
  useHotkeys([["Slash", () => input.current?.focus(), { usePhysicalKeys: true }]]);
  return (
    <TextInput
      ref={input}
      size="xs"
      w={260}
      maxLength={200}
      aria-label="Search cases"
      placeholder="Search cases"
      leftSection={<Search size={14} />}
      rightSection={!typed && <Kbd size="xs">/</Kbd>}
      rightSectionPointerEvents="none"
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        submit(target.value);
      }}
      onKeyDown={(event) => {
        if (event.key === "ArrowDown") document.querySelector<HTMLElement>("[role=grid]")?.focus();
      }}
    />
  );
}
