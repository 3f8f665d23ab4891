import { Button, Group, Text } from "@mantine/core";
import { $api, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { TextLink } from "@/ui/links";
import { RelativeTime } from "@/ui/Time";
import { toast } from "@/ui/toast";
import { List } from "./parts";
import { RecipeView } from "./RecipeView";
import classes from "./settings.module.css";

/** What a person showed in a run, which later runs follow once it is approved. */
export function Proposal({ proposal }: { proposal: Schemas["RecipeProposal"] }) {
  const { project, canEdit } = useProject();
  const request = { params: { path: { project, id: proposal.id } } };
  const approve = $api.useMutation("post", "/api/projects/{project}/recipe-proposals/{id}/approve", {
    onSuccess: () => toast("Approved. The next run follows it."),
  });
  const discard = $api.useMutation("post", "/api/projects/{project}/recipe-proposals/{id}/reject");
  return (
    <List label={`Proposed for ${proposal.case_key}`}>
      <li className={classes.item}>
        <Text className={classes.words}>
          <b>{proposal.case_key}</b>, as a person showed it{" "}
          <TextLink to="/p/$project/runs/$run" params={{ project, run: proposal.run_id }} underline="always">
            in a run <RelativeTime at={proposal.created_at} />
          </TextLink>
          . Once this is approved, later runs do it alone.
        </Text>
        {canEdit && (
          <Group gap={8}>
            <Button variant="default" size="xs" loading={discard.isPending} onClick={() => discard.mutate(request)}>
              Discard
            </Button>
            <Button size="xs" loading={approve.isPending} onClick={() => approve.mutate(request)}>
              Approve
            </Button>
          </Group>
        )}
      </li>
      {proposal.recipes.map((recipe) => (
        <li key={recipe.id} className={classes.item}>
          <RecipeView recipe={recipe} />
        </li>
      ))}
    </List>
  );
}
