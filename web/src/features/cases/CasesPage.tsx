import { Button, FileButton, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { useNavigate } from "@tanstack/react-router";
import { FileSpreadsheet, ListChecks, Plus, SearchX, Upload } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { api, dataOf } from "@/api/client";
import { useProject } from "@/api/me";
import { usePagedRows } from "@/api/paged";
import { FileDrop } from "@/ui/FileDrop";
import { formatNumber } from "@/ui/format";
import { ButtonLink } from "@/ui/links";
import { PageHeader } from "@/ui/Page";
import { EmptyState, Loaded } from "@/ui/states";
import { toastError } from "@/ui/toast";
import { BulkActions } from "./BulkActions";
import { CaseTable } from "./CaseTable";
import classes from "./cases.module.css";
import { ExportMenu } from "./ExportMenu";
import { Filters } from "./Filters";
import { FolderTree } from "./FolderTree";
import { useFolders, useListing } from "./listing";
import { RunButton } from "./RunButton";
import { usePicked } from "./usePicked";

const ImportDialog = lazy(async () => ({ default: (await import("./ImportDialog")).ImportDialog }));
const caseFiles = ".xlsx,.csv,.tsv,.md,.feature,.xml,.json,.zip";

export function CasesPage() {
  const { project, canEdit } = useProject();
  const navigate = useNavigate();
  const listing = useListing();
  const picked = usePicked();
  const folders = useFolders();
  const { query, rows } = usePagedRows(
    ["get", "/api/projects/{project}/cases", project, listing.query],
    (paging, signal) =>
      dataOf(
        api.GET("/api/projects/{project}/cases", {
          params: { path: { project }, query: { ...listing.query, ...paging } },
          signal,
        }),
      ),
  );
  const [upload, setUpload] = useState<{ file: File; id: number }>();
  const choose = (file: File | null | undefined) => file && setUpload({ file, id: Date.now() });
  const newCase = {
    to: "/p/$project/cases/$case",
    params: { project, case: "new" },
    search: { folder: listing.folder },
  } as const;
  useHotkeys([["C", () => canEdit && !document.querySelector("[role=dialog], [role=menu]") && navigate(newCase)]]);
  const empty = folders.data?.[0]?.total === 0;

  // The key empties the input, so that a file can be chosen again once it is mended.
  const importButton = (label: string, variant: string) => (
    <FileButton key={upload?.id} accept={caseFiles} onChange={choose}>
      {(props) => (
        <Button {...props} variant={variant} leftSection={<Upload size={15} />}>
          {label}
        </Button>
      )}
    </FileButton>
  );
  const newButton = (label: string) => (
    <ButtonLink {...newCase} variant="default" leftSection={<Plus size={15} />} aria-keyshortcuts="C">
      {label}
    </ButtonLink>
  );

  return (
    <>
      <PageHeader title="Cases" beside={rows.length > 0 && <Text c="dimmed">{formatNumber(rows.length)}</Text>}>
        {rows.length > 0 && picked.ids.length === 0 && (
          <ExportMenu selection={{ filter: listing.filter }} cases={rows.length} withProject />
        )}
        {canEdit && query.data && !empty && (
          <>
            {importButton("Import", "default")}
            {newButton("New case")}
            {rows.length > 0 && picked.ids.length === 0 && (
              <RunButton
                label={listing.narrowed || listing.folder ? "Run these" : "Run all"}
                selection={async () => ({ filter: listing.filter })}
              />
            )}
          </>
        )}
      </PageHeader>
      {empty && !canEdit && (
        <EmptyState
          icon={ListChecks}
          title="No cases yet"
          text="They will be here once a tester has imported or written some."
        />
      )}
      {empty && canEdit && (
        <div className={classes.welcome}>
          <EmptyState
            icon={FileSpreadsheet}
            tone="accent"
            title="Drop your test cases here"
            text="Take the spreadsheet that you already have, or an export from TestRail, Xray, Zephyr, Azure DevOps, Qase or UiPath. Markdown and Gherkin work too. You see a preview first."
          >
            {importButton("Choose a file", "filled")}
            {newButton("Write a case")}
          </EmptyState>
        </div>
      )}
      {!empty && (
        <div className={classes.split}>
          {folders.data && folders.data.length > 1 && <FolderTree folders={folders.data} />}
          <div className={classes.list}>
            {picked.ids.length > 0 ? <BulkActions picked={picked} /> : <Filters />}
            <Loaded query={folders.isLoading ? { ...query, data: undefined } : query}>
              {({ total }) =>
                total > 0 ? (
                  <CaseTable rows={rows} picked={picked} />
                ) : (
                  <EmptyState
                    icon={SearchX}
                    title="No case matches"
                    text={
                      listing.folder ? `Nothing was found in ${listing.folder}.` : "Try other words, or fewer filters."
                    }
                  >
                    <ButtonLink to="/p/$project/cases" params={{ project }} variant="default">
                      Show all cases
                    </ButtonLink>
                  </EmptyState>
                )
              }
            </Loaded>
          </div>
        </div>
      )}
      {canEdit && (
        <FileDrop
          label="Drop a file to import its cases"
          onDrop={(files) => (files.length > 1 ? toastError(new Error("Drop one file at a time.")) : choose(files[0]))}
        />
      )}
      <Suspense>
        {upload && (
          <ImportDialog
            key={upload.id}
            file={upload.file}
            folder={listing.folder ?? ""}
            onClose={() => setUpload(undefined)}
          />
        )}
      </Suspense>
    </>
  );
}
