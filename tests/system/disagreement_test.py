"""Members that would make different collective calls are told so before the run."""

import unittest

from harness import OnMpi, OnSockets

CASES = [
    ("if my task = 1 then all tasks synchronize otherwise all tasks exchange an 8 byte message",
     "task 0 comes to an exchange of 8-byte blocks where task 1 comes to a synchronization on line 2"),
    ("for 1E9 repetitions all tasks synchronize then if my task < 2 then all tasks reduce 8 floats using the maximum "
     "otherwise all tasks reduce 8 floats using the minimum",
     "using the maximum where task 2 comes to a reduction of 8 floats using the minimum"),
    ("for 1E9 repetitions {tasks {1, 2} scan 2 bytes} then if my task = 2 then tasks {1, 2} scan 2 bytes",
     "among tasks 1-2, task 2 comes to a scan of 2 bytes where task 1 has no more"),
    ("if my task = 0 then all tasks asynchronously synchronize otherwise all tasks synchronize then "
     "all tasks await completion", "an asynchronous synchronization where task 1 comes to a synchronization"),
    ("if my task = 0 then all tasks gather a 4 byte message to task 0 "
     "otherwise all tasks gather a 4 byte message to task 1",
     "to task 0 where task 1 comes to a gather of 4-byte blocks"),
    ("if my task = 0 then all tasks s multicast a s+1 byte message to all other tasks "
     "otherwise all tasks s multicast a s+2 byte message to all other tasks",
     "they differ on who gives or gets how much"),
    ("for random_uniform(1, 1E9) repetitions all tasks synchronize", "has no more"),
    ('if my task > 0 then for at most 40 repetitions or until "x" is known to 1 percent task 1 logs 1 as "x"',
     "task 1 comes to a loop of at most 40 repetitions"),
    ("all tasks t gather a 4 byte message to task t mod 2", "tasks 0 and 1 name different receivers"),
]

# The tasks fold their loops differently, and follow different statements, to make the same calls.
AGREEING = """if my task = 0 then for 6 repetitions all tasks reduce 2 integers
otherwise for each i in {1, 2} for 3 repetitions all tasks reduce i - i + 2 integers"""


class Disagreement:
    def test_each_is_reported_once_with_its_line_and_a_cure(self) -> None:
        statements = [statement for statement, _ in CASES] + [AGREEING]
        self.build('case is "Case" and comes from "--case" or "-c" with default 0.\n' + "".join(
            f"If case = {number} then {{ {statement} }}.\n" for number, statement in enumerate(statements)))
        for number, (_, explanation) in enumerate(CASES):
            errors = self.launch(3, "./p", f"--case={number}", "--seed=1", status=1).stderr
            self.assertEqual(errors.count("the members cannot agree on this"), 1, errors)
            self.assertRegex(errors, rf"p\.ncptl:{number + 2}:\d+: error: the members cannot agree")
            self.assert_mentions(errors, explanation, "nothing was run")
        self.launch(3, "./p", f"--case={len(CASES)}")


class DisagreementOnMpi(Disagreement, OnMpi):
    pass


class DisagreementOnSockets(Disagreement, OnSockets):
    pass


if __name__ == "__main__":
    unittest.main()
