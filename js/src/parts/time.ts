// Every game's date is shown in the browser's own zone and language. The kernel may be elsewhere.

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

export function localTime(stamp: string): string {
  return shown(TIME, stamp);
}

export function localDay(stamp: string): string {
  return shown(DAY, stamp);
}

/** Minutes ahead of UTC at that time, or now. */
export function zoneAt(stamp?: string): number {
  return -Math.round((stamp ? new Date(stamp) : new Date()).getTimezoneOffset()) || 0;
}

function shown(format: Intl.DateTimeFormat, stamp: string): string {
  const time = Date.parse(stamp);
  return Number.isNaN(time) ? "" : format.format(time); // a damaged game may have no date
}
