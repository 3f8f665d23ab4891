import { Combobox, Divider, Modal, Text, TextInput, useCombobox } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useNavigate } from "@tanstack/react-router";
import { FileText, Search } from "lucide-react";
import { useEffect, useState } from "react";
import { $api } from "@/api/client";
import { useProject } from "@/api/me";
import { useFocusReturn } from "@/ui/Dialog";
import { screens } from "./screens";
import classes from "./shell.module.css";

export function Palette({ onClose }: { onClose: () => void }) {
  const { project } = useProject();
  useFocusReturn();
  const navigate = useNavigate();
  const combobox = useCombobox({ opened: true });
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed.trim(), 100);
  const cases = $api.useQuery(
    "get",
    "/api/projects/{project}/cases",
    { params: { path: { project }, query: { search, limit: 8 } } },
    { enabled: search !== "" },
  );
  const choices = [
    ...screens
      .filter(({ label }) => label.toLowerCase().includes(typed.trim().toLowerCase()))
      .map(({ label, to, icon }) => ({
        id: to,
        label,
        icon,
        hint: "",
        go: () => navigate({ to, params: { project, section: undefined } }),
      })),
    ...(cases.data?.items ?? []).map(({ id, key, title }) => ({
      id,
      label: title,
      icon: FileText,
      hint: key,
      go: () => navigate({ to: "/p/$project/cases/$case", params: { project, case: id } }),
    })),
  ];
  const first = choices[0]?.id;
  const { selectFirstOption } = combobox;
  useEffect(() => void (first && selectFirstOption()), [first, selectFirstOption]);
  const go = (id: string) => {
    onClose();
    void choices.find((choice) => choice.id === id)?.go();
  };
  return (
    <Modal.Root opened onClose={onClose} size={560} padding={0} radius="lg" yOffset="14vh">
      <Modal.Overlay backgroundOpacity={0.35} />
      <Modal.Content aria-label="Go to">
        <Combobox store={combobox} onOptionSubmit={go}>
          <Combobox.EventsTarget withExpandedAttribute>
            <TextInput
              variant="unstyled"
              size="md"
              p={4}
              aria-label="Go to a screen or a case"
              placeholder="Go to a screen or a case…"
              leftSection={<Search size={16} />}
              maxLength={200}
              value={typed}
              onChange={(event) => setTyped(event.target.value)}
              onKeyDown={(event) => event.key === "Escape" && onClose()}
              data-autofocus
            />
          </Combobox.EventsTarget>
          <Divider color="var(--border)" />
          <Combobox.Options p={6} aria-label="Screens and cases">
            {choices.map(({ id, label, icon: Icon, hint }) => (
              <Combobox.Option key={id} value={id} px={8} fz="sm" className={classes.choice}>
                <Icon size={16} color="var(--text-dim)" />
                <span className={classes.label}>{label}</span>
                <span className={classes.hint}>{hint}</span>
              </Combobox.Option>
            ))}
          </Combobox.Options>
          {choices.length === 0 && (
            <Text c="dimmed" ta="center" pt={6} pb="md">
              {cases.isFetching || search !== typed.trim() ? "Searching…" : "No screen or case matches."}
            </Text>
          )}
        </Combobox>
      </Modal.Content>
    </Modal.Root>
  );
}
