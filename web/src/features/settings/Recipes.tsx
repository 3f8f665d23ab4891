import { Text } from "@mantine/core";
import { BookOpen } from "lucide-react";
import { $api, api, dataOf, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { usePagedRows } from "@/api/paged";
import { Dialog } from "@/ui/Dialog";
import { count, formatNumber } from "@/ui/format";
import { EmptyState, Loaded } from "@/ui/states";
import { RelativeTime } from "@/ui/Time";
import { type Column, VirtualTable } from "@/ui/VirtualTable";
import { useOpened } from "./opened";
import { Proposal } from "./Proposal";
import { List, Part, RemoveButton, Section } from "./parts";
import { RecipeView } from "./RecipeView";
import classes from "./settings.module.css";

const columns: Column<Schemas["RecipeCount"]>[] = [
  { key: "case", header: "ID", width: "110px", cell: (row) => row.case_key },
  { key: "title", header: "Title", width: "minmax(160px, 1fr)", cell: (row) => row.title },
  { key: "count", header: "Recipes", width: "80px", align: "right", cell: (row) => formatNumber(row.count) },
  { key: "at", header: "Changed", width: "120px", align: "right", cell: (row) => <RelativeTime at={row.updated_at} /> },
];

export function Recipes() {
  const { project } = useProject();
  const { opened, open, close } = useOpened();
  const path = { project };
  const proposals = $api.useQuery("get", "/api/projects/{project}/recipe-proposals", {
    params: { path, query: { limit: 20 } },
  }).data;
  const { query, rows } = usePagedRows(["get", "/api/projects/{project}/recipe-cases", project], (query, signal) =>
    dataOf(api.GET("/api/projects/{project}/recipe-cases", { params: { path, query }, signal })),
  );
  return (
    <Section
      title="Recipes"
      text="A recipe is how a step was done before, worked out by the model or shown by a person. Later runs follow it with no model, and still check the page themselves."
    >
      {proposals && proposals.total > 0 && (
        <Part
          title={`${count(proposals.total, "proposal")} to look at`}
          text={proposals.total > proposals.items.length && "More come up as you settle these."}
        >
          {proposals.items.map((proposal) => (
            <Proposal key={proposal.id} proposal={proposal} />
          ))}
        </Part>
      )}
      <Loaded query={query}>
        {({ total }) =>
          total === 0 ? (
            <EmptyState
              icon={BookOpen}
              title="No recipes yet"
              text="They come from runs that pass with a model's help. Plainly worded steps need none."
            />
          ) : (
            <div className={classes.table} style={{ height: Math.min(total, 12) * 38 + 36 }}>
              <VirtualTable
                label="Cases that have recipes"
                columns={columns}
                rows={rows}
                onOpen={(row) => open(row.case_key)}
              />
            </div>
          )
        }
      </Loaded>
      {opened && <CaseRecipes caseKey={opened} onClose={close} />}
    </Section>
  );
}

function CaseRecipes({ caseKey, onClose }: { caseKey: string; onClose: () => void }) {
  const { project, canEdit } = useProject();
  const params = { path: { project }, query: { case_key: caseKey } };
  const remove = $api.useMutation("delete", "/api/projects/{project}/recipes");
  return (
    <Dialog title={`Recipes of ${caseKey}`} onClose={onClose} width={640}>
      <Loaded query={$api.useQuery("get", "/api/projects/{project}/recipes", { params })}>
        {(recipes) =>
          recipes.length === 0 ? (
            <Text c="dimmed">This case has no recipes.</Text>
          ) : (
            <List label="Recipes">
              {recipes.map((recipe) => (
                <li key={recipe.id} className={classes.item}>
                  <RecipeView recipe={recipe} />
                  {canEdit && (
                    <RemoveButton
                      verb="Forget"
                      name="this recipe"
                      text="The next run works the step out anew, which takes a model or a person."
                      onConfirm={() =>
                        remove.mutate({ params: { ...params, query: { ...params.query, id: recipe.id } } })
                      }
                    />
                  )}
                </li>
              ))}
            </List>
          )
        }
      </Loaded>
    </Dialog>
  );
}
