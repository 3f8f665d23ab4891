import { Group, List, Text } from "@mantine/core";
import type { Schemas } from "@/api/client";
import { Tag } from "@/ui/Verdict";
import classes from "./settings.module.css";

/** What a recipe is for, and what it does and checks. */
export function RecipeView({ recipe }: { recipe: Schemas["Recipe"] }) {
  const lines = [...recipe.actions, ...recipe.checks.map((check) => `check that ${check}`)];
  return (
    <div className={classes.words}>
      <Group gap={8}>
        <Text fw={500}>{recipe.clause || recipe.step.action || recipe.step.expected}</Text>
        {recipe.adapted && <Tag tone="blocked">Adapted</Tag>}
        {recipe.data_row && <Tag>Row {recipe.data_row}</Tag>}
      </Group>
      {recipe.page && <Text c="dimmed">On {recipe.page}</Text>}
      <List type="ordered" size="sm" mt={4}>
        {lines.map((line, index) => (
          <List.Item key={index}>{line.charAt(0).toUpperCase() + line.slice(1)}</List.Item>
        ))}
      </List>
    </div>
  );
}
