"""What the tests of `parlance reproduce` share."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from harness import SystemTest

SEPARATOR = "#" * 75
Lines = Sequence[tuple[str, object]]


def planted_log(source: str, *, backend: str = "interpret (coNCePTuaL interpreter)", command: str | None = None,
                options: Lines = (), keys: Lines = (), environment: Lines = (), tasks: int = 1, table: str = "") -> str:
    """A log as coNCePTuaL 0.6 wrote them: with `Processor` for `Rank`, and without an identifier."""
    if command is None:
        command = "python ncptl.py --backend=interpret p.ncptl" if backend.startswith("interpret") else "./p"
    prologue = [("coNCePTuaL version", "0.6.4"), ("coNCePTuaL backend", backend), ("Executable name", "/home/u/p"),
                *([("Command line", command)] if command else []), ("Number of tasks", tasks),
                ("Processor (0<=P<tasks)", 0), ("Host name", "elsewhere"), ("Log-file template", "p-%p.log"), *options,
                ("List of signals which should not be trapped", 14), *keys]
    return "\n".join([
        SEPARATOR, "# ===================", "# coNCePTuaL log file", "# ===================",
        *(f"# {key}: {value}" for key, value in prologue),
        "#", "# Environment variables", "# ---------------------", *(f"# {key}: {value}" for key, value in environment),
        "#", "# coNCePTuaL source code", "# ----------------------", *(f"#     {line}" for line in source.splitlines()),
        "#", SEPARATOR, *table.splitlines(), SEPARATOR, "# Program exited normally.", SEPARATOR, ""])


class ReproduceTest(SystemTest):
    def move_to_an_empty_folder(self, logs: str = "logs") -> None:
        """Keeps the logs, as `logs`, and nothing else of the run."""
        kept = Path(shutil.move(self.folder / logs, self.folder.parent / "kept"))
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        kept.rename(self.folder / "logs")

    def reproduce(self, logs: str | Path, *words: object, **how: Any) -> dict[str, Any]:
        return self.document(self.parlance("reproduce", logs, "--json", *words, **how), "reproduction")

    def plan(self, logs: str, *words: object, **how: Any) -> dict[str, Any]:
        return self.reproduce(logs, "--dry-run", *words, **how)["plan"]

    def plant(self, source: str, **parts: Any) -> str:
        return self.write("planted.log", planted_log(source, **parts))

    def edit(self, log: str, old: str, new: str) -> None:
        self.assertIn(old, self.read(log))
        self.write(log, self.read(log).replace(old, new))

    def snapshot(self) -> dict[Path, bytes]:
        """Every file of the test, but for the compiler's cache."""
        top = self.folder.parent
        return {path.relative_to(top): path.read_bytes() for path in top.rglob("*")
                if path.is_file() and self.cache not in path.parents}
