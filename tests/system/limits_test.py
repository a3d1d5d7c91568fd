"""Each row of docs/limits.md, tried just past the figure that the page gives, with little memory and processor time."""

import json
import os
import re
import subprocess
import unittest
from collections.abc import Callable

from harness import BUILD, ROOT, SystemTest
from lsp_client import framed
from studio_harness import PING, StudioTest
from trace_harness import needs_otf2
from processes import status_of

CAPPED = ["prlimit", f"--as={1 << 30}", "--cpu=20"]
UNITS = {"": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30}
LOGGING = 'All tasks log 1 as "x".'


def figure_of(text: str) -> int | None:
    if found := re.fullmatch(r"([\d,]+)(?:\^(\d+))?( - 1)? ?(|.iB)", text):
        return int(found[1].replace(",", "")) ** int(found[2] or 1) * UNITS[found[4]] - bool(found[3])
    return None


def read_table() -> dict[str, int | None]:
    section = (ROOT / "docs/limits.md").read_text().partition("\n## The table\n")[2].partition("\n#")[0]
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in section.split("\n") if line.startswith("|")]
    table = {what: figure_of(limit) for _, what, limit, _ in rows[2:]}
    assert len(table) == len(rows) - 2, "two rows have one name"
    return table


TABLE = read_table()
TRIED: set[str] = set()

# The rows that are out of reach: a file, and its text with the figure in the form that `form` gives.
IN_SOURCE: dict[str, tuple[str, Callable[[int], str]]] = {
    "Members of a collective": ("runtime/collectives/layout.cpp", lambda n: f"kMostMembers = Int{{1}} << {log2(n)};"),
    "Tags, plans or cells that MPI tasks share at once": (
        "runtime/transport/mpi/run.cpp", lambda n: f"more than {n >> 30} GiB of tags"),
    "Operations of one statement": (
        "backends/interpret/evaluate/plan_writer.cpp", lambda n: f"more than 2^{log2(n)} operations"),
    "Messages in flight": ("backends/interpret/places.cpp", lambda n: f"more than {n / 1e9:g} billion messages"),
    "Collectives pending on all tasks together": (
        "backends/interpret/schedule/mailboxes.h", lambda n: f"kLargestOwner = (1 << {log2(n + 1)}) - 1;"),
    "Memory of a report's simulation": ("tools/parlance/report_prediction.cpp", lambda n: f"ulimit -v {n >> 10};"),
    "Logs of a report's simulation": (
        "tools/parlance/report_prediction.cpp", lambda n: f"kMostLogBytes = std::uintmax_t{{{n >> 20}}} << 20;"),
    "Headers of a request": (
        "tools/studio/server/bounded_server.cpp", lambda n: f"kLargestHeadBytes = std::size_t{{{n >> 10}}} << 10;"),
    "Entries searched for that list": ("tools/studio/files/folder.cpp", lambda n: f"kMostEntries = {n};"),
    "Seconds for a preview or a sketch": ("tools/studio/worker/routes.h", lambda n: f"most_seconds = {n};"),
    "Seconds for an export": ("tools/studio/worker/routes.cpp", lambda n: f"answer_export, Effort::kEvaluating, {n}}}"),
    "Memory for any of those": ("tools/studio/worker/worker.cpp", lambda n: f"RLIMIT_AS, rlim_t{{{n >> 30}}} << 30)"),
    "Cells of a run's tables": ("tools/studio/worker/run.cpp", lambda n: f"kMostCells = {n};"),
    "Results of a run": (
        "tools/studio/worker/run.cpp", lambda n: f"kMostResultBytes = std::size_t{{{n >> 20}}} << 20;"),
}


def log2(power: int) -> int:
    assert power.bit_count() == 1
    return power.bit_length() - 1


def row(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a test the figures of these rows."""
    TRIED.update(names)
    return lambda test: lambda self: test(self, *(TABLE[name] for name in names))


def tall(messages: int) -> str:
    """No two iterations are alike, so none is folded."""
    return f"For each i in {{1, ..., {messages}}} task i mod 2 sends a i byte message to task (i + 1) mod 2."


class Table(unittest.TestCase):
    def test_every_row_has_a_case(self) -> None:
        self.assertEqual(set(TABLE), TRIED | {name + "\\*" for name in IN_SOURCE})

    def test_the_figures_that_are_out_of_reach(self) -> None:
        for name, (file, form) in IN_SOURCE.items():
            with self.subTest(name):
                source = re.sub(r"(?<=\d)'(?=\d)", "", (ROOT / file).read_text())
                self.assertTrue(form(TABLE[name + "\\*"]) in source, f"{file} has another figure")


class Capped(SystemTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment["PATH"] = f"{BUILD / 'bin'}:{self.environment['PATH']}"
        self.write("p.ncptl", PING)

    def takes(self, command: str, text: str | None = None) -> subprocess.CompletedProcess[str]:
        """The words of `command` are split at blanks; `text` is its standard input."""
        return self.call(*CAPPED, *command.split(), stdin=text)

    def refuses(self, command: str, naming: int | str, text: str | None = None) -> str:
        result = self.call(*CAPPED, *command.split(), status=None, stdin=text)
        self.assertIn(result.returncode, (1, 2, 255), result.stderr[-500:])
        # The input itself may be quoted, but that is past the limit.
        self.assertRegex(result.stderr[:2000], rf"(?<![\d.]){re.escape(str(naming))}(?!\d)")
        return result.stderr

    def bounds(self, command: str, most: int, naming: str | None = None) -> None:
        """`command` has {} for the number."""
        self.takes(command.format(most))
        self.refuses(command.format(most + 1), naming or most)

    def sparse(self, name: str, size: int, start: bytes = b"") -> str:
        os.truncate(self.folder / self.write(name, start), size)
        return name

    def logs(self, tasks: int = 2) -> str:
        self.takes(f"parlance sim - -n {tasks} --log-dir=logs", LOGGING)
        return "logs/" + min(path.name for path in (self.folder / "logs").iterdir())


class Programs(Capped):
    @row("Size of the source")
    def test_source(self, most: int) -> None:
        self.takes("parlance check -n 2 " + self.write("full.ncptl", PING + "#" * (most - len(PING))))
        for name in (self.sparse("large.ncptl", most + 1), "/dev/zero"):
            self.refuses(f"parlance check {name}", f"{most >> 20} MiB")

    @row("Size with its patterns written out")
    def test_patterns(self, most: int) -> None:
        text = 'Define pattern p0() as { task 0 outputs "' + "x" * 1024 + '" }\n'
        levels = log2(most >> 10)
        for i in range(levels):
            text += f"Define pattern p{i + 1}() as {{ perform p{i}() then perform p{i}() }}\n"
        self.refuses("parlance check -", f"{most >> 20} MiB", f"{text}Perform p{levels}().")

    @row("Levels of nesting")
    def test_nesting(self, most: int) -> None:
        def nested(levels: int) -> str:
            return "{" * levels + "task 0 resets its counters" + "}" * levels
        self.takes("parlance check -n 1 -", nested(most - 1))
        self.refuses("parlance check -", most, nested(most + 1))

    @row("Errors shown at once", "Warnings shown at once")
    def test_diagnostics(self, errors: int, warnings: int) -> None:
        text = "".join(f"Task 0 outputs v{i}.\n" for i in range(errors + 1))
        self.assertIn(f"more errors than these {errors}\n", self.call(*CAPPED, "parlance", "check", "-", stdin=text,
                                                                      status=1).stderr)
        text = "For each i in {1, 2} task 0 resets its counters.\n" * (warnings + 7)
        self.assertIn(" 7 more warnings", self.takes("parlance check -n 1 -", text).stderr)

    @row("An integer")
    def test_integers(self, most: int) -> None:
        self.takes("parlance sim -", f"Let n be {most - 1} + 1 while task 0 outputs n.")
        self.refuses("parlance sim -", f"{most} + 1", f"Let n be {most} + 1 while task 0 outputs n.")

    @row("A file for `FILE_DATA`")
    def test_data_file(self, most: int) -> None:
        self.sparse("d", most + 1)
        self.refuses("parlance sim -", f"{most >> 20} MiB", 'Task 0 outputs file_data("d").')

    @row("A data file that the log embeds")
    def test_embedded_file(self, most: int) -> None:
        for size in (most, most + 1):
            self.write("d", "1".ljust(size))
            result = self.takes("parlance sim - --log-dir=logs", 'Task 0 logs static_file_data("d") as "x".')
            self.assertEqual(f"larger than {most >> 10} KiB" in result.stderr, size > most)


class RealRuns(Capped):
    @row("Buffers", "Asynchronous operations pending on one task", "Tasks on sockets", "Seconds in `--timeout`")
    def test_a_built_program(self, _memory: None, pending: int, tasks: int, seconds: int) -> None:
        self.build('N is "" and comes from "--n" or "-n" with default 1. S is "" and comes from "--s" or "-s" with '
                   "default 0. Task 0 asynchronously sends n s byte messages to task 1 then "
                   "all tasks await completion.", backend="c_udgram")
        self.assertIn("memory", self.refuses("./p --tasks=2 --s=1E15", "available"))
        self.refuses(f"./p --tasks=2 --n={pending + 1}", pending)
        self.refuses(f"./p --tasks={tasks + 1}", tasks)
        self.bounds("./p --timeout={}", seconds)

    @row("The values of a comprehension")
    def test_a_comprehension(self, _memory: None) -> None:
        self.build('N is "" and comes from "--n" or "-n" with default 1.\n'
                   "If 7 is in {j*j for each j in {1, ..., n}} then task 0 outputs 7.", backend="c_seq")
        self.refuses("./p --n=1E9", "memory")
        # Without a cap no allocation fails, so the program must ask what is left.
        self.write("meminfo", "MemAvailable: 65536 kB\n")
        self.write("small-host", 'mount --bind meminfo /proc/meminfo && exec "$@"')
        small_host = "unshare --mount sh small-host"
        if subprocess.run([*small_host.split(), "true"], cwd=self.folder, capture_output=True, check=False).returncode:
            self.skipTest("needs the privilege to make a mount namespace")
        self.takes(f"{small_host} ./p --n=3E6")
        self.assertRegex(self.refuses(f"{small_host} ./p --n=1E9", 64 << 20), r"p.ncptl:2:\d+: error: .*comprehension")

    @row("Tasks that `run` starts on this host")
    def test_tasks_on_this_host(self, _memory: None) -> None:
        # Should they be started after all, the launch ends for want of descriptors.
        for backend, each in (("sockets", 256), ("mpi", 1024)):
            self.refuses(f"prlimit --nofile=64 parlance run p.ncptl --backend={backend} -n 2000000000",
                         f"{each} KiB each")

    @row("Pieces in `--collective`")
    def test_pieces(self, most: int) -> None:
        self.bounds("parlance sim p.ncptl --collective=broadcast=chain:{}", most)

    @row("Launches in `run --repeat`")
    def test_repeats(self, most: int) -> None:
        self.refuses(f"parlance run p.ncptl --repeat={most + 1}", most)


class Simulations(Capped):
    @row("Simulated tasks")
    def test_tasks(self, most: int) -> None:
        for command in ("sim", "check", "stats", "draw -o d.svg", "trace --format=goal -o t"):
            self.refuses(f"parlance {command} p.ncptl -n {most + 1}", most)

    @row("Tasks, plans, messages in flight and comprehensions")
    def test_memory(self, _memory: None) -> None:
        small = f"prlimit --as={100 << 20} parlance sim --model=logical"
        self.refuses("parlance sim p.ncptl -n 64M", "1.0 GiB is available")
        self.refuses(f"{small} -", "messages in flight", "Task 0 asynchronously sends 1E15 0 byte messages to task 1.")
        self.refuses(f"{small} -", "values of a comprehension",
                     "For each i in {j*j for each j in {1, ..., 1E9}} task 0 outputs i.")

    def test_a_signal_stops_an_endless_comprehension(self) -> None:
        process = self.start(*CAPPED, "parlance", "sim", self.write(
            "p.ncptl", "For each i in {j for each j in {1, ..., 1E18}} task 0 outputs i."))
        self.wait_until(lambda: status_of(process.pid).user_ticks > 20)
        process.terminate()
        self.assertIn("interrupted at line 1", self.finish(process, 143).stderr)

    @row("Days of simulated time on a machine")
    def test_time(self, most: int) -> None:
        self.takes("parlance sim -", f"Task 0 sleeps for {most} days.")
        self.refuses("parlance sim -", f"{most} days", f"Task 0 sleeps for {most + 1} days.")

    @row("Task counts in one `check` or sweep")
    def test_task_counts(self, most: int) -> None:
        self.refuses(f"parlance check p.ncptl -n 1-{most + 1}", most)
        self.refuses(f"parlance sim p.ncptl --sweep=tasks=1-{most + 1}", most)

    @row("Logs of one simulation")
    def test_logs(self, most: int) -> None:
        self.refuses(f"parlance sim - -n {most + 1} --log-dir=logs", f"at most {most}", LOGGING)

    @row("A number in `--hierarchy`")
    def test_hierarchy(self, most: int) -> None:
        self.bounds("ncptl -q --backend=interpret p.ncptl --hierarchy=2:{}", most, f"2^{log2(most)}")


class Machines(Capped):
    @row("Nodes of a shape", "Nodes of a simulated shape", "Links of a simulated shape, roughly")
    def test_shapes(self, nodes: int, simulated: int, links: int) -> None:
        self.bounds("parlance topo ring:{}", nodes)
        self.refuses(f"parlance sim p.ncptl -n 2 --topology=ring:{simulated + 1}", simulated)
        self.refuses(f"parlance sim p.ncptl -n 2 --topology=fattree:2,2/1,{links // 2}", f"2^{log2(links)}")

    @row("Links of a fat tree", "Numbers in one list of a shape")
    def test_lists(self, links: int, numbers: int) -> None:
        self.refuses("parlance topo fattree:1,1073741824/1,1073741824", links)
        self.takes("parlance topo mesh:" + "x".join("1" * numbers))
        self.refuses("parlance topo mesh:" + "x".join("1" * (numbers + 1)), f"{numbers} numbers")

    @row("A machine file")
    def test_file(self, most: int) -> None:
        text = self.takes("parlance machines ideal").stdout
        self.takes("parlance machines " + self.write("m.json", text.ljust(most)))
        for name in (self.write("m.json", text.ljust(most + 1)), "/dev/zero"):
            self.refuses(f"parlance machines {name}", f"{most >> 20} MiB")

    @row("Sizes for which one figure is given", "`ports`", "`header_bytes`", "`tasks_per_node`")
    def test_figures(self, sizes: int, ports: int, header: int, tasks: int) -> None:
        command = "parlance sim p.ncptl --set=gap=" + ",".join(f"{size}:1ns" for size in range(sizes))
        self.takes(command)
        self.assertIn(f"from 1 to {sizes}\n", self.call(*CAPPED, *f"{command},{sizes}:1ns".split(), status=2).stderr)
        self.bounds("parlance sim p.ncptl --set=ports={}", ports)
        self.bounds("parlance sim p.ncptl --set=header_bytes={}", header, f"{header >> 30}G")
        self.bounds("parlance sim p.ncptl --set=tasks_per_node={}", tasks, f"{tasks >> 20}M")

    @row("Bytes in `calibrate --largest`", "Launches in `calibrate --repeat`", "Characters in `calibrate --name`")
    def test_calibration(self, largest: int, launches: int, name: int) -> None:
        self.refuses(f"parlance calibrate -o m.json --largest={largest + 1}", largest)
        self.refuses(f"parlance calibrate -o m.json --repeat={launches + 1}", launches)
        self.refuses(f"parlance calibrate -o m.json --name={'x' * (name + 1)}", name)


class Pictures(Capped):
    @row("Events that are drawn one by one")
    def test_events(self, most: int) -> None:
        self.takes("parlance draw - -o d.svg", tall(most // 2 + 1))
        self.assertIn(f"at most {most:,} are drawn", self.read("d.svg"))

    @row("Pixels on a side of a PNG", "Pixels in a PNG")
    def test_png(self, side: int, pixels: int) -> None:
        self.refuses("parlance draw - -o d.png", f"{side} pixels a side and {pixels} in all", tall(4000))

    @row("Points on a side of a PDF or TikZ picture", "A TikZ picture")
    def test_paper(self, side: int, _memory: None) -> None:
        self.takes("parlance draw - -o d.tex", tall(700))
        self.assertIn(f"paperheight={side}bp", self.read("d.tex"))
        self.refuses("parlance draw - -o d.tex", "more than TeX has memory for", tall(4000))

    @row("Characters in `--arrow-width`", "Points in `--stagger`")
    def test_options(self, characters: int, points: int) -> None:
        command = "ncptl -q --backend=latex_vis -E -o d.tex p.ncptl --tasks=2"
        self.takes(f"{command} --arrow-width={'1.'.ljust(characters, '0')}")
        self.refuses(f"{command} --arrow-width={'1.'.ljust(characters + 1, '0')}", f"{characters} characters")
        self.bounds(command + " --stagger={}", points)

    @needs_otf2
    @row("Tasks in an OTF2 archive")
    def test_otf2(self, most: int) -> None:
        self.refuses(f"parlance trace p.ncptl --format=otf2 -o t -n {most + 1}", most)


class Logs(Capped):
    @row("Size that a log must stay below to be read")
    def test_size(self, size: int) -> None:
        self.sparse("large.log", size, self.read(self.logs()).encode())
        for command in ("parlance show", "ncptl-logextract", "ncptl-logmerge", "ncptl-logunmerge"):
            self.refuses(f"{command} large.log", f"{size >> 20} MiB")
            self.refuses(f"{command} /dev/zero", "it is a device")

    @row("A file for `--comment=@FILE`", "Width of a number in a log's name",
         "`NCPTL_CHECKPOINT` and `NCPTL_LOG_DELAY`")
    def test_writing(self, comment: int, width: int, amount: int) -> None:
        command = "ncptl -q --backend=interpret " + self.write("p.ncptl", LOGGING)
        self.refuses(f"{command} --comment=@{self.sparse('c', comment + 1)}", f"{comment >> 20} MiB")
        self.bounds(command + " --logfile=%{}p.log", width)
        self.bounds("env NCPTL_CHECKPOINT={} " + command, amount)
        self.refuses(f"env NCPTL_LOG_DELAY={amount + 1} {command}", amount)

    @row("A file of names or options for a log tool", "A column in `--keep-columns`", "`--indent` and `--wrap`")
    def test_log_tools(self, size: int, column: int, characters: int) -> None:
        log = self.logs()
        self.refuses(f"ncptl-logmerge @{self.sparse('names', size + 1)}", f"{size >> 20} MiB")
        self.refuses(f"ncptl-logextract --keep-columns=1-{column + 1} {log}", column)
        for option in ("indent", "wrap"):
            self.bounds(f"ncptl-logextract --extract=source --{option}={{}} {log}", characters)

    @row("Runs in one report", "Seconds in `report --sim-timeout`")
    def test_report(self, runs: int, seconds: int) -> None:
        text = self.read(self.logs(1))
        for run in range(runs + 1):
            (self.folder / f"r{run}").mkdir()
            self.write(f"r{run}/p-0.log", text)
        command = "parlance report -o r.html " + " ".join(f"r{run}" for run in range(runs))
        self.takes(command)
        self.refuses(f"{command} r{runs}", runs)
        self.refuses(f"parlance report -o r.html r0 --machine=bgq --sim-timeout={seconds + 1}", seconds)

    @row("Real tasks that `reproduce` starts unasked")
    def test_reproduce(self, most: int) -> None:
        command = "parlance reproduce logs --backend=sockets --dry-run"
        self.logs(most)
        self.assertNotIn("confirm", self.takes(command).stderr)
        self.logs(most + 1)
        self.refuses(command, f"confirm that with -n {most + 1}")


class LanguageServer(Capped):
    @row("A message", "Levels of JSON in a message")
    def test_messages(self, size: int, levels: int) -> None:
        def answer(stream: bytes) -> str:
            return self.call(*CAPPED, "parlance", "lsp", stdin=stream.decode(), status=1).stdout
        self.assertIn(f"limit of {size >> 20} MiB", answer(b"Content-Length: %d\r\n\r\n" % (size + 1)))
        self.assertNotIn("nested", answer(framed(b"[" * levels + b"]" * levels)))
        self.assertIn(f"more than {levels} levels", answer(framed(b"[" * (levels + 1) + b"]" * (levels + 1))))


@unittest.skipUnless((BUILD / "libexec/parlance-studio").exists(), "this build has no studio")
class Studio(StudioTest):
    def setUp(self) -> None:
        super().setUp()
        self.serve()
        # Each thread reserves a stack and an arena, which the cap counts too.
        self.call("prlimit", f"--pid={self.server.pid}", f"--as={2 << 30}", "--cpu=20")

    def message(self, body: str) -> str:
        return json.loads(self.send("POST", "/api/files", body).data).get("message", "")

    @row("A request", "Levels of JSON in a request")
    def test_requests(self, size: int, levels: int) -> None:
        self.assertEqual(self.message("{}".ljust(size)), "")
        self.assertIn(f"at most {size >> 20} MiB", self.message("{}".ljust(size + 1)))
        self.assertIn(f"at most {levels} levels", self.message('{"a":' + "[" * levels + "]" * levels + "}"))

    @row("A file to open", "Programs in the list of files")
    def test_files(self, size: int, programs: int) -> None:
        self.ask("open", path=self.write("p.ncptl", "#" * size))
        self.write("p.ncptl", "#" * (size + 1))
        self.assertIn(f"{size >> 20} MiB", self.refused("too_large", "open", path="p.ncptl"))
        for number in range(programs):
            self.write(f"{number}.ncptl", "")
        self.assertEqual(len(self.ask("files")["paths"]), programs)

    @row("Tasks on the canvas", "Tasks in a run", "Tasks in a preview")
    def test_tasks(self, canvas: int, run: int, preview: int) -> None:
        for route, most, more in (("sketch", canvas, {}), ("preview", preview, {}),
                                  ("run", run, {"backend": "sockets"})):
            self.assertRegex(self.exchange(route, {"text": PING, "tasks": most + 1} | more)["message"], rf"\b{most}\b")
        self.ask("sketch", text=PING, tasks=canvas)
        self.ask("preview", text=PING, tasks=preview)

    @row("Arrows on the canvas")
    def test_arrows(self, most: int) -> None:
        text = "All tasks send a 8 byte message to all other tasks.\n" * (most // (256 * 255) + 1)
        answer = self.send("POST", "/api/sketch", json.dumps({"text": text, "tasks": 256})).data.decode()
        self.assertEqual(re.findall(r"messages to draw, more than (\d+)", answer)[:1], [str(most)])

    @row("Events in a preview's diagram")
    def test_preview(self, most: int) -> None:
        for messages in (most // 2, most // 2 + 1):
            picture = self.ask("preview", text=tall(messages), tasks=2)["svg"]
            self.assertEqual(f"A summary of {2 * messages} events" in picture, 2 * messages > most)

    @row("Lines of a run's output")
    def test_output(self, most: int) -> None:
        answer = self.ask("run", text=f"For {most + 1} repetitions task 0 outputs 1.", tasks=1, backend="sockets")
        self.assertIn(f"the first {most} of {most + 1} lines", answer["messages"])


if __name__ == "__main__":
    unittest.main()
