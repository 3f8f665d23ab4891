export const weekdays = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

export const repeats = [
  { value: "daily", label: "Every day or night" },
  { value: "weekdays", label: "Monday to Friday" },
  { value: "weekly", label: "Once a week" },
  { value: "hourly", label: "Every hour" },
  { value: "custom", label: "Custom (cron)" },
] as const;

/** A cron line as the form's choices. Those that `repeat` does not use are kept for when it changes. */
export interface Rhythm {
  repeat: (typeof repeats)[number]["value"];
  /** Such as 02:30. */
  time: string;
  weekday: string;
  custom: string;
}

export function rhythmOf(cron: string): Rhythm {
  const rhythm: Rhythm = { repeat: "custom", time: "02:00", weekday: "1", custom: cron };
  if (cron === "0 * * * *") return { ...rhythm, repeat: "hourly" };
  const [, minute, hour, days] = cron.match(/^(\d\d?) (\d\d?) \* \* (\*|1-5|[0-6])$/) ?? [];
  if (!minute || !hour || !days) return rhythm;
  rhythm.time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  if (days.length === 1 && days !== "*") return { ...rhythm, repeat: "weekly", weekday: days };
  return { ...rhythm, repeat: days === "*" ? "daily" : "weekdays" };
}

/** It is empty while the time is. */
export function cronOf({ repeat, time, weekday, custom }: Rhythm): string {
  if (repeat === "custom") return custom.trim();
  if (repeat === "hourly") return "0 * * * *";
  const [hour, minute] = time.split(":").map(Number);
  return time && `${minute} ${hour} * * ${{ daily: "*", weekdays: "1-5", weekly: weekday }[repeat]}`;
}

export function inWords(cron: string): string {
  const { repeat, time, weekday } = rhythmOf(cron);
  return {
    daily: `Every ${time < "06:00" || time >= "21:00" ? "night" : "day"} at ${time}`,
    weekdays: `Monday to Friday at ${time}`,
    weekly: `Every ${weekdays[Number(weekday)]} at ${time}`,
    hourly: "Every hour",
    custom: `Cron ${cron}`,
  }[repeat];
}

/** A moment on a zone's clocks, or on UTC's if this browser does not know the zone. */
export function onClocksOf(timeZone: string, at: number): string {
  const parts = { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" } as const;
  try {
    return new Date(at).toLocaleString(undefined, { ...parts, hourCycle: "h23", timeZone });
  } catch {
    return `${onClocksOf("UTC", at)} UTC`;
  }
}
