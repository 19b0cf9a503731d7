// Whether the page that a link names is there.

import type { Trouble } from "../protocol";
import { ANSWER_BEATS } from "./timeout";
import { BEAT_MS } from "./wire";

export async function checkGuestPage(url: string): Promise<Trouble> {
  const options = fetching();
  try {
    const response = await fetch(url, options);
    return (await response.text()).includes('content="tiltfour-guest"') ? null : "page";
  } catch {
    // A host that lets no other page read its files can only be seen to answer.
    return !options.signal?.aborted && (await answers(url)) ? "unread" : "page";
  }
}

export function answers(url: string): Promise<boolean> {
  return fetch(url, { ...fetching(), mode: "no-cors" }).then(
    () => true,
    () => false,
  );
}

function fetching(): RequestInit {
  return {
    credentials: "omit",
    referrerPolicy: "no-referrer",
    signal: AbortSignal.timeout(ANSWER_BEATS * BEAT_MS),
  };
}
