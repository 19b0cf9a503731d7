// In a served app, a random key in the browser tells one visitor's data from another's.

const NAME = "tiltfour-visitor";

export function visitorKey(): string {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    const key = localStorage.getItem(NAME) ?? fresh;
    localStorage.setItem(NAME, key);
    return key;
  } catch {
    return fresh; // the browser refuses storage, so the data lasts for this visit
  }
}
