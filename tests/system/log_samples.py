"""The sample logs, small logs made to order, and the commands that read them."""

import subprocess
from pathlib import Path

from harness import BUILD, PATIENCE_SECONDS, ROOT, SystemTest

SAMPLES = ROOT / "tests/samples/logs"
SEPARATOR = "#" * 75 + "\n"
EPILOGUE = SEPARATOR + "# Program exited normally.\n# Elapsed time: 0 seconds\n" + SEPARATOR


def log_text(data: str, rank: int = 0, tasks: int = 1, keys: str = "", environment: str = "", run: str | None = "one",
             epilogue: str = EPILOGUE) -> str:
    identifier = f"# Unique execution identifier: {run}\n" if run else ""
    return (f"{SEPARATOR}# {'=' * 19}\n# coNCePTuaL log file\n# {'=' * 19}\n# Number of tasks: {tasks}\n"
            f"# Rank (0<=P<tasks): {rank}\n{identifier}{keys}#\n# Environment variables\n# {'-' * 21}\n{environment}#\n"
            f"# coNCePTuaL source code\n# {'-' * 22}\n#     Task 0 logs 1 as \"x\".\n#\n{SEPARATOR}{data}{epilogue}")


def table(headings: str, *rows: str) -> str:
    """The headings are between bars."""
    names = headings.split("|")
    header = [",".join(f'"{name}"' for name in names), ",".join(['"(all data)"'] * len(names))]
    return "".join(line + "\n" for line in header + list(rows))


def line_of(text: str, line: str) -> int:
    return text.split("\n").index(line) + 1


class LogsTest(SystemTest):
    def tool(self, name, *words, **how):
        return self.call(BUILD / f"bin/ncptl-log{name}", *words, **how)

    def shell(self, command: str, folder: Path) -> subprocess.CompletedProcess[bytes]:
        environment = self.environment | {"PATH": f"{BUILD / 'bin'}:{self.environment['PATH']}"}
        return subprocess.run(command, shell=True, cwd=folder, env=environment, capture_output=True,
                              stdin=subprocess.DEVNULL, timeout=PATIENCE_SECONDS, check=False)

    def write_run(self, folder: str, *data: str, **how) -> list[str]:
        """A log for each of the data."""
        (self.folder / folder).mkdir(parents=True, exist_ok=True)
        how = {"tasks": len(data)} | how
        return [self.write(f"{folder}/t-{rank}.log", log_text(text, rank, **how)) for rank, text in enumerate(data)]
