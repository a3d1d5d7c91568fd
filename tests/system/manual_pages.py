"""Reads the manual's Markdown: its code blocks, the commands in them, its links and its anchors."""

import re
import subprocess
from collections import Counter
from dataclasses import dataclass

from harness import ROOT

PAGES = [ROOT / "README.md", ROOT / "gui-schemas/README.md", *sorted((ROOT / "docs").rglob("*.md"))]

FENCED = re.compile(r"^(?:<!-- (?P<note>[^\n]*) -->\n)?(?P<indent> *)```(?P<language>[^\n]*)\n(?P<text>.*?)^ *```$",
                    re.MULTILINE | re.DOTALL)
# After a blank line, and not the next paragraph of a list's item, which this manual indents by two or three.
INDENTED = re.compile(r"(?<=\n\n)(?: {4}|\t)[^\n]*")


@dataclass
class Block:
    line: int
    language: str
    text: str
    note: str


def prose(page):
    """The page with its fenced blocks blanked out, line for line."""
    return FENCED.sub(lambda block: "\n" * block[0].count("\n"), page)


def blocks(page):
    """Every code block in order. One that is only indented has no language."""
    def line_of(text, match):
        return text.count("\n", 0, match.start()) + 1

    found = [Block(line_of(page, match), match["language"], re.sub(f"(?m)^{match['indent']}", "", match["text"]),
                   match["note"] or "") for match in FENCED.finditer(page)]
    rest = prose(page)
    found += [Block(line_of(rest, match), "", match[0], "") for match in INDENTED.finditer(rest)]
    found += [Block(line_of(rest, match), "", match[0], "") for match in re.finditer(r"```|~~~|<pre", rest)]
    return sorted(found, key=lambda block: block.line)


def is_whole(command):
    if command.endswith("\\\n"):
        return False
    parsed = subprocess.run(["bash", "-n"], input=command, text=True, capture_output=True, check=False)
    return parsed.returncode == 0 and not parsed.stderr


def commands(block):
    """(command, the output shown for it or None) for each command of an `sh` or a `console` block."""
    found, pending = [], ""
    for line in block.text.splitlines(keepends=True):
        if not pending and block.language == "console":
            if not line.startswith("$ "):
                found[-1][1] += line
                continue
            line = line[2:]
        if pending or line.strip()[:1] not in ("", "#"):
            pending += line
            if is_whole(pending):
                found.append([pending.strip(), "" if block.language == "console" else None])
                pending = ""
    return found + ([[pending, None]] if pending else [])


def shows(shown, output):
    """Whether `shown` is the output, where a line `...` stands for any lines."""
    pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line.rstrip()) + r" *\n"
                      for line in shown.splitlines())
    return re.fullmatch(pattern, output) is not None


def links(page):
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page)))


def anchors(page):
    """As GitHub makes them from the headings."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE):
        anchor = re.sub(r"[^\w\- ]", "", re.sub(r"\]\([^)]*\)", "", heading).lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1
