import type { QueryKey } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Schemas } from "./client";
import { checkConnection } from "./connection";
import { queryClient } from "./queries";
import { type Execution, executionQuery, type Run, runsQuery, traceQuery } from "./results";

type Update = Schemas["RunsUpdate"];

const batchMs = 100;
const listsMs = 1500;
const tasksMs = 250;
/** The server sends something every 15 seconds. */
const silenceMs = 40_000;
const longestRetryMs = 10_000;

const under = (path: string) => ["get", `/api/projects/{project}/${path}`];
const executions = under("executions");
/** Lists that follow from runs, and cannot be patched. */
const derived = [executions, ...["runs", "cases", "cases/{case}/runs", "selected-cases", "overview"].map(under)];
const patched = ["executions/{execution}", "executions/{execution}/runs", "runs/{run}"].map(under);

const reread = (queryKey: QueryKey) => void queryClient.invalidateQueries({ queryKey });
const rereadTasks = () =>
  void queryClient.invalidateQueries({
    predicate: ({ queryKey }) => String(queryKey[1]).startsWith("/api/projects/{project}/tasks"),
  });
const isLoading = (queryKey: QueryKey) => queryClient.getQueryState(queryKey)?.fetchStatus === "fetching";
const later = <T extends { revision: number }>(held: T, heard: T) => (heard.revision > held.revision ? heard : held);

/** Gathers updates, and writes them to the query cache a few times a second. */
class Patcher {
  // By key, the latest change. One waits while its query loads, since that reply may be older than it.
  private executions = new Map<string, Execution>();
  private runs = new Map<string, Run[]>();
  private traces = new Map<string, Run>();
  private batch?: number;
  private lists?: number;
  private tasks?: number;

  constructor(private readonly project: string) {}

  add({ execution_id: id, execution, runs = [], reload, task_id: task }: Update) {
    if (task) {
      this.tasks ??= window.setTimeout(() => {
        this.tasks = undefined;
        rereadTasks();
      }, tasksMs);
    }
    if (!id) return;
    if (execution) this.executions.set(id, later(this.executions.get(id) ?? execution, execution));
    this.runs.set(id, (this.runs.get(id) ?? []).concat(runs));
    for (const run of runs) this.traces.set(run.id, later(this.traces.get(run.id) ?? run, run));
    if (reload) [runsQuery(this.project, id).queryKey, executions, under("runs/{run}")].forEach(reread);
    this.batch ??= window.setTimeout(() => this.flush(), batchMs);
    this.lists ??= window.setTimeout(() => {
      this.lists = undefined;
      for (const queryKey of derived) void queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false });
    }, listsMs);
  }

  stop() {
    clearTimeout(this.batch);
    clearTimeout(this.lists);
    clearTimeout(this.tasks);
  }

  private flush() {
    this.drain(this.executions, executionQuery, (key, heard) => {
      queryClient.setQueryData<Execution>(key, (held) => held && later(held, heard));
    });
    this.drain(this.runs, runsQuery, (key, heard) => {
      queryClient.setQueryData<Run[]>(key, (held) => {
        const runs = held?.slice();
        for (const run of heard) if (runs) runs[run.position] = later(runs[run.position] ?? run, run);
        return runs;
      });
    });
    this.drain(this.traces, traceQuery, (key, heard) => {
      const held = queryClient.getQueryData<Schemas["RunsTrace"]>(key);
      if (held && heard.revision > held.run.revision) reread(key);
    });
    const waiting = this.executions.size + this.runs.size + this.traces.size > 0;
    this.batch = waiting ? window.setTimeout(() => this.flush(), batchMs) : undefined;
  }

  private drain<T>(
    changes: Map<string, T>,
    query: (project: string, id: string) => { queryKey: QueryKey },
    apply: (key: QueryKey, change: T) => void,
  ) {
    for (const [id, change] of changes) {
      const { queryKey } = query(this.project, id);
      if (isLoading(queryKey)) continue;
      changes.delete(id);
      apply(queryKey, change);
    }
  }
}

function follow(project: string): () => void {
  const patcher = new Patcher(project);
  let socket: WebSocket;
  let timer: number | undefined;
  let failures = 0;
  const wait = (ms: number, then: () => void) => {
    clearTimeout(timer);
    timer = window.setTimeout(then, ms);
  };
  const hangUp = () => {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  };
  const broke = () => {
    hangUp();
    void checkConnection();
    wait(Math.min(250 * 2 ** failures++, longestRetryMs) * (0.5 + Math.random() / 2), connect);
  };
  function connect() {
    socket = new WebSocket(
      `${location.origin.replace("http", "ws")}/api/projects/${encodeURIComponent(project)}/events`,
    );
    wait(silenceMs, broke);
    socket.onclose = broke;
    socket.onopen = () => {
      [...patched, executions].forEach(reread);
      rereadTasks();
    };
    socket.onmessage = ({ data }) => {
      failures = 0;
      wait(silenceMs, broke);
      patcher.add(JSON.parse(data));
    };
  }
  connect();
  return () => {
    clearTimeout(timer);
    hangUp();
    patcher.stop();
  };
}

/** Keeps a project's executions, runs and tasks up to date on every screen, over one WebSocket. */
export function useUpdates(project: string) {
  useEffect(() => follow(project), [project]);
}
