// biome-ignore-all lint/suspicious/noArrayIndexKey: a line changes as it is chosen for
import { Group, NativeSelect } from "@mantine/core";

const opening =
  /^(\s*(?:\d+[.)]\s*)?)AI assert(?:ion)?(?: on)?(?: the)?\s*(page|cookies|variables|log)?\s*(?:\((strict|standard|lenient)\))?\s*:/i;

const scopes = [
  { value: "page", label: "The page" },
  { value: "cookies", label: "Cookies" },
  { value: "variables", label: "Variables" },
  { value: "log", label: "The log" },
];

const strictnesses = [
  { value: "", label: "As the run" },
  { value: "strict", label: "Strict" },
  { value: "standard", label: "Standard" },
  { value: "lenient", label: "Lenient" },
];

/** Chooses the scope and the strictness of each "AI assert:" line of a text, by rewriting the line's opening. */
export function Assertions({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  const lines = text.split("\n");
  return lines.map((line, i) => {
    const found = opening.exec(line);
    if (!found) return null;
    const [scope, strictness] = [found[2]?.toLowerCase() ?? "page", found[3]?.toLowerCase() ?? ""];
    const rewrite = (scope: string, strictness: string) => {
      const words = `AI assert${scope === "page" ? "" : ` on ${scope}`}${strictness && ` (${strictness})`}:`;
      onChange(lines.with(i, line.replace(opening, `$1${words}`)).join("\n"));
    };
    return (
      <Group key={i} gap={6} grow my={4}>
        <NativeSelect
          size="xs"
          label="Scope"
          data={scopes}
          value={scope}
          onChange={({ target }) => rewrite(target.value, strictness)}
        />
        <NativeSelect
          size="xs"
          label="Strictness"
          data={strictnesses}
          value={strictness}
          onChange={({ target }) => rewrite(scope, target.value)}
        />
      </Group>
    );
  });
}
