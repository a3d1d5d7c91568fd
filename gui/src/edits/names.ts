// Picks names that hide nothing. Code is only searched for words, so a name may be thought taken that is free.

const PROSE = new Set(["comments", "remark", "opening", "closing", "layout", "heading", "description", "kind"]);

/** The words in the code of any part of a document, in lower case. */
export function wordsIn(part: unknown, words = new Set<string>()): Set<string> {
  if (typeof part === "string") {
    for (const word of part.toLowerCase().match(/[a-z]\w*/g) ?? []) words.add(word);
  } else if (typeof part === "object" && part !== null) {
    const hasFields = "kind" in part && part.kind !== "text";
    for (const [key, value] of Object.entries(part)) {
      if (!PROSE.has(key) && !(hasFields && key === "text")) wordsIn(value, words);
    }
  }
  return words;
}

export function freshName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${wanted}${number}`;
  return name;
}

export const isNumeral = (code: string): boolean => /^\d+[kmgt]?$/i.test(code);

/** The code as one operand. */
export const operand = (code: string): string => (/^\w+$/.test(code) ? code : `(${code})`);
