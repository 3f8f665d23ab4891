const numbers = new Intl.NumberFormat("en");
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const days = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export const formatNumber = (n: number) => numbers.format(n);

/** Such as "1 case" and "1,200 cases". */
export const count = (n: number, one: string, many = `${one}s`) => `${formatNumber(n)} ${n === 1 ? one : many}`;

export const formatMoment = (at: number) => moments.format(at);

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatRelative(at: number, now: number): string {
  const minutes = Math.floor(Math.abs(now - at) / 60_000);
  const hours = Math.floor(minutes / 60);
  if (minutes < 1) return "just now";
  if (hours >= 24 * 14) return days.format(at);
  const span = hours < 1 ? `${minutes} min` : hours < 24 ? `${hours} h` : count(Math.floor(hours / 24), "day");
  return at < now ? `${span} ago` : `in ${span}`;
}

/** Words "HeadlessChrome/140.0.1.2" as "Chrome 140". */
export const formatBrowser = (product = "") => product.replace(/^(?:Headless)?(\w+)\/(\d+)[\d.]*$/, "$1 $2");
