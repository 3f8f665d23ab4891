import { useWindowEvent } from "@mantine/hooks";
import { useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { readStored, writeStored } from "@/app/stored";
import { merge } from "./compare";
import { type Draft, draftOf, same, tidied } from "./draft";

type Case = Schemas["Case"];

/** The draft, and the version that it started from. */
interface Work {
  version: number;
  base: Draft;
  draft: Draft;
}

export type Change = <Key extends keyof Draft>(key: Key, next: Draft[Key] | ((now: Draft[Key]) => Draft[Key])) => void;

const undoSteps = 200;
const typingPauseMs = 700;

const isDirty = ({ base, draft }: Work) => base !== draft && !same(tidied(draft), tidied(base));

function workOn(stored: Case): Work {
  const base = draftOf(stored);
  return { version: stored.version, base, draft: base };
}

/** Holds the edits of a case, and keeps them in this browser until they are saved or discarded. */
export function useDraft(stored: Case) {
  const { project, userId, canEdit } = useProject();
  const keyOf = (id: string) => `draft:${userId}:${project}:${id}`;
  const key = keyOf(stored.id);
  const [found] = useState(() => (canEdit ? readStored<Work>(key) : undefined));
  const [work, setWork] = useState(() => found ?? workOn(stored));
  const [kept, setKept] = useState(true);
  const latest = useRef(work);
  const history = useRef({ undo: [] as Draft[], redo: [] as Draft[], typedAt: 0 });
  const dirty = useMemo(() => isDirty(work), [work]);

  const commit = useCallback(
    (next: Work) => {
      const wasDirty = isDirty(latest.current);
      latest.current = next;
      setWork(next);
      // A tab with no changes leaves those of another tab alone.
      if (isDirty(next)) setKept(writeStored(key, next));
      else if (wasDirty) writeStored(key, undefined);
    },
    [key],
  );

  // Another tab may have written over what was kept.
  const keep = useCallback(() => void (isDirty(latest.current) && writeStored(key, latest.current)), [key]);
  useWindowEvent("pagehide", keep);
  useEffect(() => keep, [keep]);

  const change: Change = useCallback(
    (field, next) => {
      const { draft } = latest.current;
      const { undo, typedAt } = history.current;
      const typing = window.event?.type === "input";
      const goesOn = typing && Date.now() - typedAt < typingPauseMs;
      history.current = {
        undo: goesOn ? undo : [...undo.slice(-undoSteps), draft],
        redo: [],
        typedAt: typing ? Date.now() : 0,
      };
      commit({
        ...latest.current,
        draft: { ...draft, [field]: typeof next === "function" ? next(draft[field]) : next },
      });
    },
    [commit],
  );

  function travel(from: "undo" | "redo") {
    const draft = history.current[from].pop();
    if (!draft) return;
    history.current[from === "undo" ? "redo" : "undo"].push(latest.current.draft);
    history.current.typedAt = 0;
    commit({ ...latest.current, draft });
  }

  /** Undoing past somebody else's version would drop their changes unseen. */
  const moveOnto = useCallback(
    (next: Work) => {
      history.current = { undo: [], redo: [], typedAt: 0 };
      commit(next);
    },
    [commit],
  );

  const behind = stored.version > work.version;
  // The stored case may be this very draft, if the answer to saving it was lost.
  const nothingToKeep = behind && (!dirty || same(tidied(work.draft), draftOf(stored)));
  useEffect(() => {
    if (nothingToKeep) moveOnto(workOn(stored));
  }, [nothingToKeep, stored, moveOnto]);

  return {
    ...work,
    dirty,
    change,
    travel,
    /** Whether the draft was found in this browser, and not typed since the screen opened. */
    recovered: dirty && work === found,
    /** Whether leaving now would lose the changes. */
    atRisk: dirty && !kept,
    conflict: behind && !nothingToKeep,
    discard: () => (behind ? moveOnto : commit)(workOn(stored)),
    combine: () => moveOnto({ ...workOn(stored), draft: merge(work.base, work.draft, draftOf(stored)) }),
    /** Keeps what was typed while `sent` was being saved. */
    saved(sent: Draft, result: Case) {
      const { draft } = latest.current;
      const next = workOn(result);
      if (draft !== sent) next.draft = { ...draft, id: draft.id || result.case.id };
      if (result.id === stored.id) return commit(next);
      if (isDirty(next)) writeStored(keyOf(result.id), next);
      commit(workOn(result));
    },
  };
}
