"""The page of `parlance report`, in Chromium."""

import unittest
from xml.etree import ElementTree

from browser import needs_chromium
from harness import ROOT
from report_harness import SVG, PageTest, log_text, table

OLD_LOGS = ROOT / "tests/samples/logs"
HOSTILE = "</title></svg></script><script>document.title='taken'</script><img src=x onerror=alert(1)>\"'&amp;{}]]><!--"


def sweep(times, *more, **how):
    return log_text(table(("Bytes", "only value", [1, 2, 4]), ("Time (us)", "mean", times), *more), **how)


@needs_chromium
class Plots(PageTest):
    def test_tasks_make_a_band_and_the_worst_is_judged_row_by_row(self):
        times = [[1, 10, 1000], [3, 30, 1000], [1, 10, 1100]]
        logs = [sweep(own, rank=rank, tasks=3, host=f"cn{rank}") for rank, own in enumerate(times)]
        self.open(self.write_run("a", *logs))
        self.assertEqual(self.tables(".numbers"), [[
            ["Bytes", "Time (us)", "Lowest", "Highest", "Cells"],
            ["1", "1", "1", "3", "3"], ["2", "10", "10", "30", "3"], ["4", "1000", "1000", "1100", "3"]]])
        self.assertEqual(self.tables(".worst")[0][1], [
            "Time (us), mean", "processor 1 on cn1 (2 of 3 rows)", "cn1 (2 of 3 rows)", "3 against 1 (Bytes = 1)"])

    def test_columns_across_tasks_stand_for_the_logs_that_are_absent(self):
        across = [("Time (us)", f"{name} across tasks of mean", cells)
                  for name, cells in (("minimum", [1, 2, 3]), ("mean", [4, 5, 6]), ("maximum", [7, 8, 9]))]
        ending = ["Program exited normally.", "Extreme in table 1, column 5, rows 1-3: processor 6 on cn3"]
        self.open(self.write("a.log", sweep([2, 3, 4], *across, tasks=8, ending=ending)))
        self.assertEqual(self.tables(".numbers")[0][1:],
                         [["1", "4", "1", "7"], ["2", "5", "2", "8"], ["4", "6", "3", "9"]])
        self.assertEqual(self.tables(".worst")[0][1][1], "processor 6 on cn3 (3 of 3 rows)")

    def test_a_column_across_tasks_takes_no_keys_that_the_processors_do_not_share(self):
        other = log_text(table(("Bytes", "only value", [4, 2, 1]), ("Time (us)", "mean", [9, 2, 1])), rank=1, tasks=2)
        across = ("Time (us)", "maximum across tasks of mean", [9, 2, 9])
        self.open(self.write_run("a", sweep([1, 2, 9], across, tasks=2), other))
        by_size, by_row = self.tables(".numbers")
        self.assertEqual(by_size[1], ["1", "1", "1", "1", "2"])
        self.assertEqual(by_row, [["Row", "Time (us)"], ["1", "9"], ["2", "2"], ["3", "9"]])

    def test_repeats_are_one_series_and_a_simulation_is_a_dashed_prediction(self):
        for number, first in enumerate([10, 30, 20], 1):
            self.write_run(f"real/repeat-{number}", sweep([first, 40, 50]))
        self.write_run("model", sweep([22, 28, 100], facts=["Simulated: yes", "Simulated machine: toy"]))
        browser = self.open("real", "model")
        self.assertEqual(self.tables(".numbers")[0][:2], [
            ["Series", "Bytes", "Time (us)", "Lowest repeat", "Highest repeat", "Cells"],
            ["real", "1", "20", "10", "30", "3"]])
        self.assertIn("Median error of model against real: 30.0% over 3 points.", self.notes())
        styles = browser.value("""[...document.querySelectorAll('path[stroke-width="1.8"]')].map(
            line => [getComputedStyle(line).stroke, getComputedStyle(line).strokeDasharray != 'none'])""")
        self.assertEqual([is_dashed for _, is_dashed in styles], [False, True])
        self.assertNotEqual(styles[0][0], styles[1][0])

    def test_a_second_key_makes_series_or_panels(self):
        def grid(windows):
            rows = [(window, size) for window in range(windows) for size in (1, 2, 4)]
            return self.write("a.log", log_text(table(
                ("Window", "only value", [window for window, _ in rows]),
                ("Bytes", "only value", [size for _, size in rows]),
                ("Rate (MB/s)", "mean", [10 * window + size for window, size in rows]))))
        self.open(grid(2))
        self.assertEqual([rows[-1] for rows in self.tables(".numbers")], [["Window = 1", "4", "14"]])
        self.open(grid(9))
        self.assertEqual([rows[-1] for rows in self.tables(".numbers")], [["4", str(10 * n + 4)] for n in range(9)])

    def test_pairs_make_a_heat_map_from_many_logs_or_from_one(self):
        pairs = [(one, other) for one in range(3) for other in range(3) if one != other]

        def columns(chosen):
            return [("Receiver", "only value", [other for _, other in chosen]),
                    ("Bandwidth (MB/s)", "maximum", [100 + 10 * one + other for one, other in chosen])]
        self.write_run("many", *(log_text(table(*columns(pairs[2 * rank:2 * rank + 2])), rank=rank, tasks=3)
                                 for rank in range(3)))
        senders = ("Sender", "only value", [one for one, _ in pairs])
        self.write_run("one", log_text(table(senders, *columns(pairs)), tasks=3))
        for run in ("many", "one"):
            self.open(run)
            self.assertEqual(self.tables(".numbers")[0][1:],
                             [["0", "", "101", "102"], ["1", "110", "", "112"], ["2", "120", "121", ""]])
            self.assertIn("The worst of 6 pairs is 101, in row 0 and column 1.", self.notes())
            self.assertEqual(len(self.texts("polygon")), 6)

    def test_a_large_heat_map_keeps_its_worst_pair(self):
        pairs = [(one, other) for one in range(130) for other in range(130)]
        self.open(self.write("a.log", log_text(table(
            ("From", "all data", [one for one, _ in pairs]), ("To", "all data", [other for _, other in pairs]),
            ("Time (us)", "all data", [9 if pair == (4, 8) else 1 for pair in pairs])), tasks=130)))
        self.assertEqual(self.tables(".numbers")[0][2][:5], ["3-5", "1", "1", "9", "1"])
        self.assertIn("a cell is the worst of up to 3 by 3 pairs", self.notes())

    def test_histograms_single_cells_and_what_is_not_finite(self):
        self.open(self.write("a.log", log_text(
            table(("Draw", "hist. values", [1, 3, "nan"]), ("Draw", "hist. tallies", [5, 2, 4])),
            table(("Total (s)", "sum", [12.5])),
            table(("Bytes", "only value", [1, 2, 4]), ("Time (us)", "mean", [1, "inf", "nan"])), ending=())))
        self.assertEqual(self.texts(".number"), ["12.5"])
        histogram, curve = self.tables("figure .numbers")
        self.assertEqual([row[-3:] for row in histogram[1:]], [["1", "1", "5"], ["3", "3", "2"]])
        self.assertEqual([row[1] for row in curve[1:]], ["1", "inf", "nan"])
        first, second = self.plots().values()
        self.assertIn("a.log (cut short) · not drawn: 4 nan", first)
        self.assertLessEqual({"inf", "nan", "mean · a.log (cut short)"}, set(second))

    def test_rows_keep_their_numbers_below_a_damaged_one(self):
        self.open(self.write("a.log", log_text(table(("Time (us)", "all data", [10, "x", "x", 40, "x", 60])))))
        self.assertEqual(self.tables(".numbers")[0][1:], [["1", "10"], ["4", "40"], ["6", "60"]])
        self.assertEqual(self.texts(".runs .badge"), ["damaged"])
        self.assertIn("a.log", self.texts("#warnings")[0])

    def test_a_column_that_only_some_processors_have_twice_is_in_doubt(self):
        one = table(("Time (us)", "all data", [1, 2, 3]))
        self.open(self.write_run("a", log_text(one, one, tasks=2), log_text(one, rank=1, tasks=2)))
        self.assertIn("may belong under “Time (us) #2”", self.notes())

    def test_logs_that_an_earlier_parlance_wrote(self):
        self.open(OLD_LOGS / "parlance/sockets", OLD_LOGS / "parlance/sim")
        self.assertEqual(self.tables("figure .numbers")[0][1], ["sockets", "1", "11", "10", "12", "3"])
        self.assertIn("Median error of sim against sockets: 0.0% over 3 points.", self.notes())
        self.assertEqual(self.texts(".verdicts .badge"), ["failed", "failed", "met", "met"])

    def test_old_logs(self):
        self.open(*(OLD_LOGS / name for name in ("pingpong", "histogram", "uneven", "quoting", "tables")))
        tables = self.tables("figure .numbers")
        self.assertIn(["mean", "16", "557.18"], tables[0])
        self.assertEqual([row[-1] for row in tables[1][1:]], ["2", "5", "5"])
        self.assertIn([["Row", "Odd only"], ["1", "0.25"], ["2", "0.75"], ["3", "1.25"]], tables)
        self.assertIn("=50% of #1 <a_b> & {c}", self.texts("svg text"))


@needs_chromium
class Page(PageTest):
    def test_verdicts_come_first_and_failures_first_among_them(self):
        source = """For at most 40 repetitions or until "Time (us)" is known to 5 percent
              all tasks t log the median of t+1 as "Time (us)".
            All tasks expect 1 to be below 2 as "easy" then all tasks t expect t to be below 2 as "hard"."""
        self.parlance("sim", self.write("p.ncptl", source), "-n", 3, "--log-dir=a", status=3)
        self.open("a")
        self.assertEqual(self.texts("h2")[:3], ["Verdicts", "Until loops", "Results"])
        self.assertEqual(self.texts(".verdicts .badge, .verdicts b"),
                         ["failed", "hard", "passed", "easy", "met", "Time (us)"])
        self.assertIn("processor 2 on node 2", self.texts(".findings")[0])
        self.assertEqual(self.tables(".worst")[0][1][1:3], ["processor 2 on node 2", "node 2"])

    def test_differences_are_marked_but_not_incidental_ones(self):
        for name, kernel in (("a", "6.1"), ("b", "6.8")):
            self.write_run(name, sweep([1, 2, 3], variables=[f"UCX_TLS: {name}"],
                                       facts=[f"Kernel: {kernel}", "CPU model: Z80", f"Log creation time: {name}"]))
        self.open("a", "b")
        self.assertEqual(set(self.texts(".differs")), {"Kernel6.16.8", "$UCX_TLSab"})

    def test_text_stays_text_and_nothing_is_fetched(self):
        text = HOSTILE + "\x1b\udcff"
        ending = ["Program aborted with the following error message:", "    " + text, f"{text}: {text}",
                  f"Expectation 1: failed: {text}", "Expectation 1 position: line 1, column 1",
                  f"Expectation 1 statistic: {text}", "Expectation 1 test: below",
                  "Expectation 1 failures: 1 of 1 checks, on 1 of 1 processors",
                  f"Expectation 1 worst 1: failed; value 3; bound 2; processor 0; host {text}",
                  f"Until loop 1: {text}", "Until loop 1 position: line 1, column 1",
                  "Until loop 1 total: 1 iterations; 1 of 1 runs reached the precision"]
        keys = (text, "WARNING", "Source file", "coNCePTuaL backend", "Log creation time")
        label = "<img src=x>"
        for name in ("<img src=x>'", "b"):
            self.write_run(name, *(log_text(
                table(("k" + text, "only value", [1, 2, 3]), (text, label, [1, 2, 3 + rank]),
                      (text, "mean", [1, 2, "nan"])),
                table(("h" + text, "hist. values", [1]), ("h" + text, "hist. tallies", [1]), ("s" + text, label, [1])),
                table(("Peer " + label, "only value", [0, 1]), ("p" + text, label, [1, 2])),
                table(("n" + name + text, label, [1])),
                rank=rank, tasks=2, host=text, facts=[f"{key}: {text}{name}" for key in keys],
                variables=[f"UCX_{text}: {text}"], source=text, ending=ending) for rank in range(2)))
        browser = self.open("<img src=x>'", "b", "--title", HOSTILE)
        self.assertEqual(browser.value("document.title"), HOSTILE)
        self.assertEqual(len(self.texts("script, img, [onerror]")), 1)
        for part in (".runs", ".endings", "#verdicts", "#until", ".plains", ".plots", "#worst",
                     "#warnings", "#source", "#system"):
            self.assertIn(HOSTILE + " \ufffd", self.texts(part)[0], part)
        self.assertEqual(len(self.plots()), len(self.texts("figure button")))
        self.assertEqual([event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")],
                         [(self.folder / "r.html").as_uri()])
        self.assertEqual(browser.seen("Log.entryAdded") + browser.seen("Runtime.exceptionThrown"), [])

    def test_the_policy_refuses_other_scripts_and_files(self):
        browser = self.open(self.write("a.log", sweep([1, 2, 3])))
        refused = browser.value("""new Promise(done => {
            const refused = [];
            addEventListener('securitypolicyviolation',
                             event => refused.push(event.effectiveDirective) == 2 && done(refused));
            document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = true'}));
            new Image().src = 'plots/01-time-us.svg'; })""")
        self.assertEqual(sorted(refused), ["img-src", "script-src-elem"])

    def test_a_saved_plot_is_the_light_one_even_from_a_dark_page(self):
        browser = self.open(self.write("a.log", sweep([1, 2, 3])))
        ink = "getComputedStyle(document.querySelector('svg text')).fill"
        light = browser.value(ink)
        browser.send("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": "dark"}])
        self.assertNotEqual(browser.value(ink), light)
        browser.send("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        browser.click("figure button")
        saved = self.folder / "01-time-us.svg"
        self.wait_until(lambda: saved.exists() and saved.read_text().endswith("</svg>"))
        from_page, from_command = ([(one.tag, one.attrib, one.text) for one in ElementTree.parse(path).iter()]
                                   for path in (saved, self.folder / "plots/01-time-us.svg"))
        self.assertEqual(from_page, from_command)
        self.assertEqual(from_page[0][0], SVG + "svg")

    def test_narrow_and_without_a_script(self):
        browser = self.open(OLD_LOGS / "merged/ring-all.log", OLD_LOGS / "tables")
        browser.resize(360, 700)
        self.assertLessEqual(browser.value("document.documentElement.scrollWidth"), 360)
        browser.send("Emulation.setScriptExecutionDisabled", value=True)
        browser.events.clear()
        browser.send("Page.reload")
        while not browser.seen("Page.loadEventFired"):
            browser.events.append(browser.receive())
        self.assertEqual(self.texts("button"), [])
        self.assertGreater(browser.box("figure svg")["width"], 300)


if __name__ == "__main__":
    unittest.main()
