import { Button, Stack, Text, Tooltip } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useBlocker, useNavigate, useSearch } from "@tanstack/react-router";
import { History as HistoryIcon } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { RunButton } from "@/features/cases/RunButton";
import { useConfirm } from "@/ui/confirm";
import { fieldError } from "@/ui/errors";
import { withMod } from "@/ui/keys";
import { PageHeader } from "@/ui/Page";
import { FormError, Notice } from "@/ui/states";
import { Tag } from "@/ui/Verdict";
import { Attachments } from "./Attachments";
import { CaseMenu } from "./CaseMenu";
import { Cell } from "./Cell";
import { ConflictDialog } from "./ConflictDialog";
import { Details, ShownDetails } from "./Details";
import { draftOf, isComponentTag } from "./draft";
import classes from "./editor.module.css";
import { History, useRestore } from "./History";
import { Offers } from "./placeholders";
import { RecentRuns } from "./RecentRuns";
import { Sheet } from "./Sheet";
import { KnownCredentials } from "./StepNote";
import { useDraft } from "./useDraft";
import { useReading } from "./useReading";
import { newCase, useSave } from "./useSave";

export function Editor({ stored, parent }: { stored: Schemas["Case"]; parent: ReactNode }) {
  const { project, canEdit } = useProject();
  const navigate = useNavigate({ from: "/p/$project/cases/$case" });
  const { version } = useSearch({ from: "/p/$project/cases/$case" });
  const confirm = useConfirm();
  const work = useDraft(stored);
  const { draft, change, dirty } = work;
  const { reading, error: unread, offers, credentials } = useReading(draft);
  const saving = useSave(stored.id, work, credentials);
  const { restore } = useRestore(stored.id);
  const [comparing, setComparing] = useState(false);
  const isNew = stored.id === newCase;
  const readOnly = !canEdit || stored.deleted === true;
  const conflict = work.conflict && !saving.isPending && !stored.deleted;
  const isComponent = draft.tags.some(isComponentTag);

  /** Gives whether the stored case now holds the draft. */
  async function save(): Promise<boolean> {
    if (readOnly || saving.isPending) return false;
    if (!dirty && !isNew) return true;
    try {
      const { id } = await saving.mutateAsync(draft);
      if (isNew) await navigate({ params: { project, case: id }, search: {}, replace: true, ignoreBlocker: true });
      return true;
    } catch (error) {
      setComparing(fieldError(error, "version") !== undefined);
      return false;
    }
  }

  async function discard() {
    if (
      !(await confirm({
        title: "Discard your changes?",
        text: "The case goes back to how it was last saved.",
        action: "Discard",
        danger: true,
      }))
    )
      return;
    settle(work.discard);
  }

  function settle(by: () => void) {
    by();
    saving.reset();
    setComparing(false);
  }

  // The browser's own undo knows nothing of rows that were pasted, moved or deleted.
  function undoOrRedo(event: KeyboardEvent) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || readOnly) return;
    event.preventDefault();
    work.travel(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  useHotkeys([["mod+S", save]], []);
  useBlocker({
    disabled: !work.atRisk,
    shouldBlockFn: async ({ current, next }) =>
      current.pathname !== next.pathname &&
      !(await confirm({
        title: "Leave without saving?",
        text: "This browser has no room to keep your changes.",
        action: "Leave",
        danger: true,
      })),
  });

  const button = (label: string, onClick: () => void) => (
    <Button size="xs" variant="default" onClick={onClick}>
      {label}
    </Button>
  );
  const notices = [
    stored.deleted && (
      <Notice key="deleted" tone="blocked" action={canEdit && button("Restore", () => restore(stored.version))}>
        This case has been deleted.
      </Notice>
    ),
    conflict && (
      <Notice key="conflict" tone="blocked" action={button("Compare", () => setComparing(true))}>
        A newer version of this case has been saved. Your changes are still here.
      </Notice>
    ),
    !conflict && work.recovered && (
      <Notice key="recovered" action={button("Discard", discard)}>
        Your unsaved changes were kept.
      </Notice>
    ),
    !conflict && saving.error && <FormError key="refused" error={saving.error} shown={["case.id"]} />,
  ].filter(Boolean);

  return (
    <>
      <PageHeader
        title={isNew ? "New case" : stored.case.id}
        parent={parent}
        beside={
          <span role="status">
            {dirty ? (
              <Tag tone="blocked">Unsaved</Tag>
            ) : (
              saving.isSuccess &&
              !readOnly && (
                <Text span c="dimmed">
                  Saved
                </Text>
              )
            )}
          </span>
        }
      >
        {!readOnly && <CaseMenu id={isNew ? undefined : stored.id} onDiscard={dirty ? discard : undefined} />}
        {!isNew && (
          <Button
            variant="default"
            leftSection={<HistoryIcon size={15} />}
            onClick={() => navigate({ search: { version: stored.version } })}
          >
            History
          </Button>
        )}
        {!readOnly && (
          <Tooltip label={withMod("S")}>
            <Button variant={isNew ? "filled" : "default"} loading={saving.isPending} onClick={save}>
              Save
            </Button>
          </Tooltip>
        )}
        {!readOnly && !isNew && !isComponent && (
          <RunButton
            label={dirty ? "Save and run" : "Run"}
            selection={async () => ((await save()) ? { cases: [stored.id] } : undefined)}
          />
        )}
      </PageHeader>
      {notices.length > 0 && (
        <Stack gap={6} className={classes.notices}>
          {notices}
        </Stack>
      )}
      <div className={classes.editor}>
        {/* biome-ignore lint/a11y/noStaticElementInteractions: it takes the keys of the texts in it */}
        <div className={classes.sheet} onKeyDown={undoOrRedo}>
          <div className={classes.heading}>
            <Cell
              aria-label="Title"
              placeholder="What does this case test?"
              autoFocus={isNew}
              maxLength={1000}
              readOnly={readOnly}
              value={draft.title}
              onChange={(title) => change("title", title.replaceAll("\n", " "))}
              onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
            />
            {(!readOnly || draft.description) && (
              <Cell
                aria-label="Description"
                placeholder="Add a description"
                readOnly={readOnly}
                value={draft.description}
                onChange={(text) => change("description", text)}
              />
            )}
          </div>
          <Offers value={offers}>
            <KnownCredentials value={credentials}>
              <Sheet draft={draft} change={change} readOnly={readOnly} reading={reading} unread={unread} />
            </KnownCredentials>
          </Offers>
        </div>
        <aside className={classes.aside} aria-label="Details">
          {readOnly ? <ShownDetails draft={draft} /> : <Details draft={draft} change={change} error={saving.error} />}
          <Attachments files={draft.attachments} change={change} readOnly={readOnly} />
          {!isNew && <RecentRuns id={stored.id} />}
        </aside>
      </div>
      {version && !isNew && (
        <History
          stored={stored}
          version={version}
          show={(version) => navigate({ search: { version }, replace: true })}
        />
      )}
      {comparing && conflict && (
        <ConflictDialog
          base={work.base}
          mine={draft}
          theirs={draftOf(stored)}
          onCombine={() => settle(work.combine)}
          onDiscard={discard}
          onClose={() => setComparing(false)}
        />
      )}
    </>
  );
}
