// New steps, for the tasks that the user picked.

import type { Message, Send, Step, Tasks } from "../api/document";

export const ALL: Tasks = { kind: "all" };

const one = (task: number): Tasks => ({ kind: "one", task: String(task) });

export const newMessage = (): Message => ({ size: { amount: "1", unit: "kilobyte" } });

export const hasNewSize = ({ size }: Message): boolean => size?.amount === "1" && size.unit === "kilobyte";

/** Every task is `all tasks`, which holds at any task count. */
export function describeTasks(picked: readonly number[], count: number): Tasks {
  const [first, ...rest] = picked.toSorted((a, b) => a - b);
  if (first === undefined || picked.length === count) return { ...ALL };
  const [second, last = first] = [rest[0], rest.at(-1)];
  if (second === undefined) return one(first);
  const stride = second - first;
  const isRegular = picked.length > 3 && rest.every((task, index) => task === second + index * stride);
  const terms = isRegular ? [first, ...(stride > 1 ? [second] : []), "...", last] : [first, ...rest];
  return { kind: "listed", ranges: `{${terms.join(", ")}}` };
}

export function newSend(senders: readonly number[], receiver: number, count: number): Send {
  const [only] = senders;
  const tasks = only !== undefined && senders.length === 1 ? one(only) : describeTasks(senders, count);
  return { kind: "send", tasks, message: newMessage(), peers: one(receiver) };
}

export type Action = Exclude<Step["kind"], "send" | "block" | "repeat" | "timed" | "for_each" | "let" | "if">;

/** The task that was picked first is the root of a collective. If it is alone, or none is picked, all take part. */
export function newAction(action: Action | "allreduce", picked: readonly number[], count: number): Step {
  const [first = 0, ...rest] = picked;
  const tasks = describeTasks(picked, count);
  const members = describeTasks(rest.length > 0 ? picked : [], count);
  const others: Tasks = members.kind === "all" ? { kind: "others" } : describeTasks(rest, count);
  const message = newMessage();
  const values = { type: "doubles", count: "128" } as const;
  switch (action) {
    case "compute":
    case "sleep":
      return { kind: action, tasks, duration: { amount: "10", unit: "microseconds" } };
    case "touch":
      return { kind: action, tasks, size: { amount: "1", unit: "megabyte" } };
    case "synchronize":
      return { kind: action, tasks: members };
    case "receive":
      return { kind: action, tasks: one(first), message, peers: one(rest[0] ?? (first + 1) % count) };
    case "multicast":
      return { kind: action, tasks: one(first), message, peers: others };
    case "scatter":
      return { kind: action, tasks: one(first), message, peers: members };
    case "gather":
      return { kind: action, tasks: members, message, peers: one(first) };
    case "exchange":
      return { kind: action, tasks: members, message };
    case "reduce":
      return { kind: action, tasks: members, values, peers: one(first) };
    case "allreduce":
      return { kind: "reduce", tasks: members, values };
    case "reduce_scatter":
    case "scan":
    case "exclusive_scan":
      return { kind: action, tasks: members, values };
    case "log":
      return { kind: action, tasks, columns: [{ value: "elapsed_usecs", heading: "Time (us)" }] };
    case "text":
      return { kind: action, text: `task ${first} outputs "Hello"` };
    default:
      return { kind: action, tasks };
  }
}
