"""`parlance run --repeat`."""

import signal
import subprocess
import unittest

from harness import PARLANCE, SystemTest, values

# Each launch appends a line to the file that the program reads, so the program knows which repeat it is in.
COUNT = "--comment=!echo $(($(tail -n 1 count) + 1)) >> count"
SOURCE = """\
last is "Last good repeat" and comes from "--last" or "-l" with default 9.
bad is "Repeat with a bad verdict" and comes from "--bad" or "-b" with default 0.
nap is "Seconds" and comes from "--nap" or "-n" with default 0.
Task 0 logs file_data("count", 1, -1) as "Repeat".
Task 0 outputs "awake" then task 0 sleeps for nap seconds.
Task 0 logs file_data("count", 1, 1 if file_data("count", 1, -1) <= last otherwise 0) as "Zero".
Task 0 expects abs(file_data("count", 1, -1) - bad) to be above 0.
"""


class Repeats(SystemTest):
    def repeat(self, *words: str, own: tuple[str, ...] = (), status: int = 0) -> subprocess.CompletedProcess[str]:
        self.write("count", "0\n")
        return self.run_source(SOURCE, "-n1", *words, "--", COUNT, *own, status=status)

    def logs(self) -> list[str]:
        top = self.folder / "logs"
        return sorted(str(path.relative_to(top)) for path in top.rglob("*")
                      if path.is_file() or not any(path.iterdir()))

    def test_each_launch_has_a_folder_and_earlier_ones_are_set_aside(self) -> None:
        self.assert_mentions(self.repeat("--repeat=3").stdout, "Repeat 1 of 3\nawake\n", "\nRepeat 3 of 3\n",
                             "\nLogs: logs\n")
        document = self.document(self.repeat("--repeat=2", "--json"))
        self.assertEqual([(each["log_directory"], values(each)["Repeat"], each["outputs"])
                          for each in document["repeats"]],
                         [("logs/repeat-1", [1], ["awake"]), ("logs/repeat-2", [2], ["awake"])])
        self.assertEqual((document["log_directory"], values(document)["Repeat"]), ("logs", [1]))
        self.assertNotIn("repeats", self.document(self.repeat("--json")))
        self.assertEqual(self.logs(), [f"earlier-{run}/repeat-{n}/p-0.log" for run, count in ((1, 3), (2, 2))
                                       for n in range(1, count + 1)] + ["p-0.log"])

    def test_a_bad_verdict_goes_on_and_an_error_stops(self) -> None:
        document = self.document(self.repeat("--repeat=3", "--json", own=("--bad=2",), status=3))
        self.assertEqual([each["status"] for each in document["repeats"]], [0, 3, 0])
        self.assertEqual(document["expectations"][0]["result"], "failed")
        result = self.repeat("--repeat=5", own=("--bad=1", "--last=2"), status=1)
        self.assert_mentions(result.stdout, "Expectations failed in repeat 1.", "Stopped in repeat 3 of 5.")
        self.assertEqual(self.read("count").split(), ["0", "1", "2", "3"])

    def test_an_interruption_stops_it(self) -> None:
        self.write("count", "0\n")
        process = self.start(PARLANCE, "run", self.write("p.ncptl", SOURCE), "-n1", "--repeat=3",
                             "--log-dir=logs", "--", "--nap=200")
        self.assertEqual([process.stdout.readline() for _ in range(2)], ["Repeat 1 of 3\n", "awake\n"])
        process.send_signal(signal.SIGINT)
        self.assertIn("Stopped in repeat 1 of 3.", self.finish(process, status=130).stdout)
        self.assertEqual(self.logs(), ["repeat-1/p-0.log"])


if __name__ == "__main__":
    unittest.main()
