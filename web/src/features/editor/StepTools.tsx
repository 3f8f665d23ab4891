import { Button, Group, Menu, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Blocks, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import { $api, api, dataOf } from "@/api/client";
import { useProject } from "@/api/me";
import { contentOf, draftOf } from "./draft";
import type { GridActions } from "./gridActions";

/** Adds the kinds of step that have a wording of their own. */
export function StepTools({ actions, end, children }: { actions: GridActions; end: number; children: ReactNode }) {
  const { project } = useProject();
  const components =
    $api.useQuery("get", "/api/projects/{project}/cases", {
      params: { path: { project }, query: { tag: ["component"], sort: "title", limit: 500 } },
    }).data?.items ?? [];
  const call = useMutation({
    meta: { quiet: true },
    async mutationFn(id: string) {
      const component = await dataOf(
        api.GET("/api/projects/{project}/cases/{case}", { params: { path: { project, case: id } } }),
      );
      const reading = await dataOf(
        api.POST("/api/projects/{project}/reading", {
          params: { path: { project } },
          body: contentOf(draftOf(component)),
        }),
      );
      const values = (reading.missing_parameters ?? [])
        .filter((name) => name !== "baseUrl")
        .map((name) => `${name}=<<${name}>>`);
      const { title, id: key } = component.case;
      return `Call "${/["”']/.test(title) ? key : title}"${values.length > 0 ? ` with ${values.join(", ")}` : ""}`;
    },
    onSuccess: (action) => actions.insert(end, [action]),
  });
  const tool = { variant: "subtle", color: "gray", size: "xs" };
  return (
    <Group gap={2} mt={6}>
      <Menu position="bottom-start" width={300} returnFocus={false}>
        <Menu.Target>
          <Button {...tool} leftSection={<Blocks size={14} />}>
            Call a component
          </Button>
        </Menu.Target>
        <Menu.Dropdown mah={320} style={{ overflowY: "auto" }}>
          {components.map(({ id, title }) => (
            <Menu.Item key={id} onClick={() => call.mutate(id)}>
              {title}
            </Menu.Item>
          ))}
          {components.length === 0 && (
            <Menu.Item c="dimmed">
              There is none yet. Switch on “Component” in a case, and other cases can call its steps.
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      <Button
        {...tool}
        leftSection={<Sparkles size={14} />}
        onClick={() => actions.changeAndFocus(end, 1, (rows) => [...rows, ["", "AI assert: "]])}
      >
        Add an AI assertion
      </Button>
      {children}
      <Text size="xs" c="dimmed" ml="auto">
        Type &lt;&lt; for a parameter or a credential. Paste from a spreadsheet.
      </Text>
    </Group>
  );
}
