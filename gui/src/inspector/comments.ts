// Fields for comments, which are shown without the `# ` that begins each line.

import type { Written } from "../api/document";
import type { Comments } from "../edits/comments";
import { bare, line, type Control, type Section, type Subjects } from "./form";

export const shown = (comment: string | null): string => comment?.replace(/^ /, "") ?? "";

/** The blank lines before the first comment, from it to the last, and the blank lines after. */
export function trimmed(comments: Comments = []): [Comments, Comments, Comments] {
  const first = comments.findIndex((comment) => comment !== null);
  const end = comments.findLastIndex((comment) => comment !== null) + 1;
  return first < 0 ? [comments, [], []] : [comments.slice(0, first), comments.slice(first, end), comments.slice(end)];
}

export function commentsControl<Key extends string>(
  holders: Subjects<{ [Name in Key]?: Comments }>,
  key: Key,
  name: string,
): Control {
  return holders.control(
    { name, type: "lines", hint: name },
    (holder) => trimmed(holder[key])[1].map(shown).join("\n"),
    (holder, text) => {
      const [before, old, after] = trimmed(holder[key]);
      const lines = (text === "" ? [] : text.split("\n")).map((typed) => {
        const kept = old.findIndex((comment) => shown(comment) === typed);
        return kept < 0 ? typed && ` ${typed}` : (old[kept] ?? null);
      });
      holder[key] = [...before, ...lines, ...(lines.length > 0 ? after : [])];
    },
  );
}

export function remarkControl(things: Subjects<Written>): Control {
  return things.control(
    { name: "Remark", type: "prose", hint: "at the end of its line" },
    ({ remark }) => shown(remark ?? null),
    (thing, text) => (thing.remark = text === "" ? undefined : ` ${text}`),
  );
}

export function commentSection(things: Subjects<Written>, title = "Comments"): Section {
  const controls = [commentsControl(things, "comments", "Comment above"), remarkControl(things)] as const;
  return { title, lines: [bare(controls[0]), line(controls[1])], folded: controls.every(({ value }) => value === "") };
}
