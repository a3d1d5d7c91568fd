// Fields for the columns of a log.

import type { Log } from "../api/document";
import { found } from "../edits/paths";
import { bare, choicesOf, line, type Section, type Subjects } from "./form";

const VALUES = choicesOf(
  "elapsed_usecs",
  "elapsed_usecs/2",
  "total_bytes/elapsed_usecs",
  "bytes_sent/elapsed_usecs",
  "bytes_received/elapsed_usecs",
  "total_msgs",
  "bit_errors",
  "num_tasks",
);

const AGGREGATES = choicesOf(
  "median",
  "mean",
  "minimum",
  "maximum",
  "99th percentile",
  "median and the 99th percentile",
  "standard deviation",
  "median absolute deviation",
  "variance",
  "harmonic mean",
  "geometric mean",
  "sum",
  "final",
  "histogram",
  "only",
);

export function columnSections(logs: Subjects<Log>): Section[] {
  const count = found(logs.all[0]).columns.length;
  return Array.from({ length: count }, (_, index) => {
    const column = logs.part((log) => found(log.columns[index]));
    const buttons = [
      index > 0 &&
        logs.button("Move up", "Move up", ({ columns }) => columns.splice(index - 1, 0, ...columns.splice(index, 1))),
      count > 1 && logs.button("Remove", "Remove", ({ columns }) => columns.splice(index, 1)),
      index === count - 1 &&
        logs.button("Add a column", "Add a column", ({ columns }) =>
          columns.push({
            value: "total_bytes/elapsed_usecs",
            aggregate: "median",
            heading: "Sent and received (MB/s)",
          }),
        ),
    ].filter((button) => button !== false);
    return {
      title: `Column ${index + 1}`,
      lines: [
        line(column.text("heading", "Heading", undefined, "prose")),
        line({ ...column.text("value", "Value"), choices: VALUES }),
        line({ ...column.text("aggregate", "Aggregate", "every value"), choices: AGGREGATES }),
        line({
          ...column.text("across", "Across", "tasks not combined"),
          choices: choicesOf("maximum", "minimum", "mean", "sum"),
        }),
        ...(column.all.some(({ lookup }) => lookup)
          ? [bare(column.flag("lookup", "The heading is a key of the log"))]
          : []),
        bare(...buttons),
      ],
    };
  });
}
