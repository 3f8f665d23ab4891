import { keepPreviousData, type QueryKey, useQueries, useQuery } from "@tanstack/react-query";
import { useCallback, useState } from "react";

const pageSize = 100;

type LoadPage<T> = (
  paging: { offset: number; limit: number },
  signal: AbortSignal,
) => Promise<{ items: T[]; total: number }>;

/** The rows of a long list for a VirtualTable. It loads only the pages in view. */
export function usePagedRows<T>(key: QueryKey, load: LoadPage<T>, refetchInterval?: number) {
  const [from, setFrom] = useState(0);
  const [to, setTo] = useState(0);
  const options = (page: number) => ({
    queryKey: [...key, page],
    queryFn: ({ signal }: { signal: AbortSignal }) => load({ offset: page * pageSize, limit: pageSize }, signal),
    refetchInterval,
  });
  const first = useQuery({ ...options(0), placeholderData: keepPreviousData });
  const pages = Array.from({ length: to - from + 1 }, (_, i) => from + i).filter((page) => page > 0);
  const later = useQueries({ queries: pages.map(options) });
  const show = useCallback((firstRow: number, lastRow: number) => {
    setFrom(Math.floor(firstRow / pageSize));
    setTo(Math.floor(lastRow / pageSize));
  }, []);
  const at = (index: number) => {
    const page = Math.floor(index / pageSize);
    return (page === 0 ? first : later[pages.indexOf(page)])?.data?.items[index % pageSize];
  };
  return { query: first, rows: { length: first.data?.total ?? 0, at, show } };
}
