// Where the data lives in the browser, asks it not to clear that data by itself.

/** Python cannot ask from its worker, so it tells of its first save. Returns what stops this. */
export function persistOnFirstSave(): () => void {
  const channel = new BroadcastChannel("tiltfour-saving");
  channel.onmessage = () => {
    channel.close();
    void navigator.storage?.persist?.();
  };
  return () => channel.close();
}
