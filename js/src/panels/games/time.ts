const FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** In the browser's own zone and language. */
export function localTime(stamp: string): string {
  return FORMAT.format(new Date(stamp));
}
