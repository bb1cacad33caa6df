// This device's token, its votes, and the answers that the server has not yet acknowledged.
// They are in localStorage, so they outlast a reload and every tab shares them.
import { pause } from "./connection.js";

const PREFIX = "rankmetrics-edu room ";
const inMemory = new Map(); // For a browser that refuses storage.

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key)) ?? inMemory.get(key);
  } catch {
    return inMemory.get(key);
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    inMemory.set(key, value);
  }
}

if (!recall("device")) {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  remember("device", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
}

export const waiting = () => recall("outbox") ?? [];
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const isVoteIn = (vote, other) => vote.round && vote.round === other.round && vote.question === other.question;

// A changed vote replaces the one that is still waiting.
export function enqueue(answer) {
  remember("outbox", [...waiting().filter((each) => !same(each, answer) && !isVoteIn(each, answer)), answer]);
}

let sending = false;

// Sends one answer at a time, in order. `settled` hears of each, with the reason if it was refused.
export async function deliver(settled) {
  if (sending) return;
  sending = true;
  for (let answer; (answer = waiting()[0]); ) {
    const reply = await post(answer).catch(() => null);
    if (!reply || reply.status === 429 || reply.status >= 500) {
      await pause();
    } else {
      remember("outbox", waiting().filter((each) => !same(each, answer)));
      settled(answer, reply.status === 204 ? null : reply.text);
    }
  }
  sending = false;
}

async function post(answer) {
  const response = await fetch(new URL("../answers", import.meta.url), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ device: recall("device"), ...answer }),
    signal: AbortSignal.timeout(10_000),
  });
  return { status: response.status, text: await response.text() };
}
