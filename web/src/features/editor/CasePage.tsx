import { useQuery } from "@tanstack/react-query";
import { Link, useParams, useSearch } from "@tanstack/react-router";
import { useMemo } from "react";
import { ApiError, type Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { PageHeader } from "@/ui/Page";
import { ErrorState, LoadingState } from "@/ui/states";
import { Editor } from "./Editor";
import { caseQuery, newCase } from "./useSave";

export function CasePage() {
  const { project, canEdit } = useProject();
  const id = useParams({ from: "/p/$project/cases/$case" }).case;
  const { folder } = useSearch({ from: "/p/$project/cases/$case" });
  const query = useQuery({ ...caseQuery(project, id), enabled: id !== newCase });
  const blank = useMemo(
    (): Schemas["Case"] => ({
      id: newCase,
      version: 0,
      author_id: "",
      created_at: 0,
      updated_at: 0,
      case: { id: "", title: "", folder, steps: [] },
    }),
    [folder],
  );
  const parent = (
    <Link to="/p/$project/cases" params={{ project }} activeOptions={{ exact: true }}>
      Cases
    </Link>
  );
  const stored = id === newCase && canEdit ? blank : query.data;
  if (stored) return <Editor key={id} stored={stored} parent={parent} />;
  const error = id === newCase ? new ApiError(403, "A viewer cannot write cases.") : query.error;
  return (
    <>
      <PageHeader title="Case" parent={parent} />
      {error ? <ErrorState error={error} retry={query.refetch} /> : <LoadingState />}
    </>
  );
}
