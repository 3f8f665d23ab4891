import { Navigate } from "@tanstack/react-router";
import { useMeQuery } from "@/api/me";
import { Loaded } from "@/ui/states";
import { readStored } from "./stored";

/** Leads to the project that was open last. */
export function Home() {
  return (
    <Loaded query={useMeQuery()}>
      {({ projects }) => {
        const project = (projects.find(({ id }) => id === readStored("project")) ?? projects[0])?.id;
        return project ? (
          <Navigate to="/p/$project/cases" params={{ project }} replace />
        ) : (
          <Navigate to="/new-project" replace />
        );
      }}
    </Loaded>
  );
}
