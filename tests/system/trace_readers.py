"""Reads each trace format back, asserting its rules. A message is (sender, receiver, bytes, tag)."""

import json
import re
from collections import Counter, defaultdict, deque
from decimal import Decimal
from types import SimpleNamespace


def pair(sends, receives):
    """Joins two lists of (message, time), each in its processors' order. Returns the messages and the lone ends."""
    waiting = defaultdict(deque)
    for message, time in sends:
        waiting[message].append(time)
    messages, lone = Counter(), []
    for message, time in receives:
        if waiting[message]:
            assert waiting[message].popleft() <= time, f"{message} is received before it is sent"
            messages[message] += 1
        else:
            lone.append(message)
    return messages, lone + [message for message, times in waiting.items() for _ in times]


def whole_nanoseconds(microseconds):
    assert microseconds >= 0 and microseconds * 1000 % 1 == 0, microseconds
    return int(microseconds * 1000)


def read_perfetto(data):
    names, stacks, slices, ends, now = {}, defaultdict(list), [], defaultdict(dict), 0
    for event in json.loads(data.decode(), parse_float=Decimal)["traceEvents"]:
        row = event["tid"] - 1
        if event["ph"] == "M":
            names[event["name"], row] = event["args"].get("name")
            continue
        assert ("thread_name", row) in names
        assert whole_nanoseconds(event["ts"]) >= now, event
        now = whole_nanoseconds(event["ts"])
        stack = stacks[row]
        while stack and stack[-1].end <= now:
            stack.pop()
        if event["ph"] == "X":
            made = SimpleNamespace(row=row, name=event["name"], begin=now, end=now + whole_nanoseconds(event["dur"]),
                                   args=event.get("args"), parent=stack[-1] if stack else None)
            assert not stack or made.end <= stack[-1].end, f"{event} neither nests nor stands apart"
            if event["cat"] != "arrow":
                assert not stack, f"{event} overlaps another event"
                slices.append(made)
            stack.append(made)
        else:
            assert stack, f"{event} has no slice to attach to"
            assert event["ph"] not in ends[event["id"]] and (event["ph"], event.get("bp")) in (("s", None), ("f", "e"))
            ends[event["id"]][event["ph"]] = (event, stack[-1])
    flows = []
    for both in ends.values():
        (start, source), (finish, target) = both["s"], both["f"]
        assert (start["name"], start["cat"]) == (finish["name"], finish["cat"])
        assert start["ts"] < finish["ts"] and source.begin < target.begin, f"{start} would point backwards"
        flows.append(SimpleNamespace(name=start["name"], source=source, target=target, args=start["args"],
                                     message=(source.row, target.row, start["args"]["bytes"])))
    messages, lone = pair(
        [((s.row, s.args["to"], s.args["bytes"], s.args["tag"]), 0) for s in slices if "to" in s.args],
        [((s.args["from"], s.row, s.args["bytes"], s.args["tag"]), 0) for s in slices if "from" in s.args])
    assert Counter(flow.message for flow in flows if flow.name == "message") == Counter(
        message[:3] for message in messages.elements())
    return SimpleNamespace(names=names, slices=slices, flows=flows, messages=messages, lone=lone)


def read_paraver(text):
    lines = text.splitlines()
    header = re.fullmatch(r"#Paraver \(\d\d/\d\d/\d{4} at \d\d:\d\d\):(\d+)_ns:1\((\d+)\):1:(\d+)\((.*)\),(\d+)",
                          lines[0])
    end, cpus, tasks, count = (int(header[i]) for i in (1, 2, 3, 5))
    assert cpus == tasks and header[4].split(",") == ["1:1"] * tasks
    groups = {}
    for line in lines[1:1 + count]:
        assert line.startswith("c:1:")
        number, size, *members = map(int, line.split(":")[2:])
        assert number == len(groups) + 1 and size == len(members) and all(1 <= each <= tasks for each in members)
        groups[number] = tuple(each - 1 for each in members)

    def processor(cpu, application, task, thread):
        assert application == thread == 1 and 1 <= cpu == task <= tasks
        return task - 1

    states, marks, passages, busy_until, last = [], [], [], Counter(), ()
    for line in lines[1 + count:]:
        kind, *fields = map(int, line.split(":"))
        row, time, rest = processor(*fields[:4]), fields[4], fields[5:]
        assert last <= (time, -kind, row) and 0 <= time < end, line
        last = (time, -kind, row)
        if kind == 1:
            until, state = rest
            assert busy_until[row] <= time <= until < end, line
            busy_until[row] = until
            states.append((row, time, until, state))
        elif kind == 2:
            marks += [(row, time, mark, value) for mark, value in zip(rest[::2], rest[1::2], strict=True)]
        else:
            departure, *receiver, posted, arrival, size, tag = rest
            assert kind == 3 and time <= departure <= arrival < end and posted < end, line
            passages.append(((row, processor(*receiver), size, tag), time, departure, posted, arrival))
    assert all(row in groups[value] for row, _, mark, value in marks if mark == 2000001)
    return SimpleNamespace(end=end, groups=groups, states=states, marks=marks, passages=passages,
                           messages=Counter(passage[0] for passage in passages))


def read_paraver_names(text):
    """The states and the event types that a .pcf defines."""
    sections = [block.splitlines() for block in text.split("\n\n")]
    assert all(line.strip() for section in sections for line in section)
    return ({int(line.split()[0]) for section in sections if section[0] == "STATES" for line in section[1:]},
            {int(section[1].split()[1]) for section in sections if section[0] == "EVENT_TYPE"})


PICL_FIELDS = {-21: (4, 0), -27: (4, 1), -31: (1, 0), -52: (3, 4), -57: (3, 1), -61: (1, 4), -402: (1, 0),
               -790: (3, 1), -782: (2, 1), -785: (3, 1), -901: (0, 0), 100: (1, 0),
               **dict.fromkeys(range(101, 117), (3, 1))}


def read_picl(text, tasks):
    subsets, stacks, pending, now = {-1: tuple(range(tasks))}, defaultdict(list), defaultdict(dict), 0
    sends, receives, events, texts, traced, posted = [], [], [], [], set(), Counter()
    for line in text.splitlines():
        record, code, seconds, row, process, count, rest = (line.split(" ", 6) + [""])[:7]
        record, code, row, count = int(record), int(code), int(row), int(count)
        assert Decimal(seconds) >= now, line
        now, data = Decimal(seconds), []
        if code == -911 and record == -3:
            descriptor, length, words = re.fullmatch(r'"([%ds ]+)" (\d+) ?(.*)', rest).groups()
            assert descriptor.split() == ["%d"] + ["%s"] * (count - 1) and len(words.split()) == count - 1
            assert int(length) == len(words.encode())
            texts.append((row, words))
        elif rest or count:
            descriptor, *data = map(int, rest.split(" "))
            assert descriptor == 2 and len(data) == count, line
        if record == -202:
            assert (code, row, process, data[0]) == (-812, -1, "-1", len(subsets) - 1)
            subsets[data[0]] = tuple(data[1:])
            continue
        assert process == "0" and len(data) == (PICL_FIELDS[code][record == -4] if code in PICL_FIELDS else 0), line
        stack = stacks[row]
        if record == -3:
            assert len(stack) == (code != -901) and (code != -901 or row not in traced), line
            traced.add(row)
            stack.append((code, now, data))
            continue
        entered, begin, entry = stack.pop()
        assert (record, entered) == (-4, code), line
        events.append(SimpleNamespace(row=row, code=code, begin=begin, end=now, entry=entry, exit=data))
        if code in (-21, -27):
            sends.append(((row, entry[2], entry[0], entry[1]), begin))
        if code in (-27, -57) or code > 100:
            assert data[0] == (posted[row] if pending[row] else 0)
            posted[row] = data[0] + 1
            pending[row][data[0]] = (code, entry)
        if code == 100:
            assert pending[row].pop(entry[0])[0] > 100
        if code in (-31, -61):
            started, entry = pending[row].pop(entry[0])
            assert started == code + 4
        if code in (-52, -61):
            assert entry == data[1:]
            receives.append(((data[2], row, data[0], data[1]), now))
        if code in (-402, -790, -782, -785) or code > 100:
            assert row in subsets[entry[-1]]
    assert traced == set(range(tasks)) and not any(stacks.values())
    messages, lone = pair(sends, receives)
    return SimpleNamespace(subsets=subsets, events=events, texts=texts, messages=messages, lone=lone)


def read_goal(text):
    """Also runs the schedule, with buffered sends and a network that takes no time."""
    ranks = int(re.match(r"num_ranks (\d+)\n", text)[1])
    blocks = re.findall(r"\nrank (\d+) \{\n([^{}]*)\}\n", text)
    assert [int(rank) for rank, _ in blocks] == list(range(ranks))
    assert text == f"num_ranks {ranks}\n" + "".join(f"\nrank {rank} {{\n{body}}}\n" for rank, body in blocks)
    operations = {}
    for rank, (_, body) in enumerate(blocks):
        for line in body.splitlines():
            if match := re.fullmatch(r"([a-z]\w*) (i?)requires ([a-z]\w*)", line):
                operations[rank, match[1]].needs.append((operations[rank, match[3]], "start" if match[2] else "end"))
                continue
            label, verb, size, peer, tag, time = re.fullmatch(
                r"([a-z]\w*): (?:(send|recv) (\d+)b (?:to|from) (\d+) tag (\d+)|calc (\d+))", line).groups()
            assert (rank, label) not in operations and (not verb or int(peer) < ranks)
            ends = verb and ((rank, int(peer)) if verb == "send" else (int(peer), rank))
            operations[rank, label] = SimpleNamespace(rank=rank, verb=verb, time=int(time or 0), needs=[], start=None,
                                                      end=None, message=verb and (*ends, int(size), int(tag)))
    sent, messages, finish, left = defaultdict(deque), Counter(), [0] * ranks, list(operations.values())
    while True:
        for each in left:
            times = [getattr(other, moment) for other, moment in each.needs]
            if None not in times:
                each.start = max(times, default=0)
                if each.verb != "recv":
                    each.end = each.start + each.time
                    sent[each.message].append(each.end)
                elif sent[each.message]:
                    each.end = max(each.start, sent[each.message].popleft())
                    messages[each.message] += 1
                finish[each.rank] = max(finish[each.rank], each.end or 0)
        count, left = len(left), [each for each in left if each.end is None]
        if len(left) == count:
            lone = [message for message, times in sent.items() if message for _ in times]
            return SimpleNamespace(messages=messages, finish=finish, lone=lone + [each.message for each in left])


OTF2_LINE = re.compile(r"^([A-Z_]+) +(\d+)(?: +(\d+))?(?: +(.*))?$", re.M)


def read_otf2(events, definitions):
    """Takes the output of `otf2-print` and of `otf2-print -G`."""
    assert "INVALID" not in events + definitions
    groups, communicators, counts = {}, {}, {}
    for kind, number, _, rest in OTF2_LINE.findall(definitions):
        if kind == "GROUP":
            groups[number] = tuple(int(each) for each in re.findall(r'(\d+) \("', rest))
        elif kind == "COMM":
            communicators[number] = groups[re.search(r'Group: "[^"]*" <(\d+)>', rest)[1]]
        elif kind == "LOCATION":
            counts[int(number)] = int(re.search(r"# Events: (\d+)", rest)[1])
    rate, length = map(int,
                       re.search(r"Ticks per Seconds: (\d+), Global Offset: 0, Length: (\d+)", definitions).groups())
    clocks, entered, begun, requests, seen = Counter(), {}, set(), {}, Counter()
    sends, receives, regions, collectives = [], [], [], []
    for kind, row, time, rest in OTF2_LINE.findall(events):
        row, time = int(row), int(time)

        def number(key):
            return int(re.search(key + r": (\d+)", rest)[1])

        assert clocks[row] <= time < length and (row in entered) == (kind != "ENTER"), (kind, row, time)
        clocks[row] = time
        seen[row] += 1
        if kind == "ENTER":
            entered[row] = (rest, time)
        elif kind == "LEAVE":
            region, begin = entered.pop(row)
            assert region == rest and row not in begun
            regions.append((row, rest.split('"')[1], begin, time))
        elif kind in ("MPI_SEND", "MPI_ISEND"):
            sends.append(((row, number("Receiver"), number("Length"), number("Tag")), time))
        elif kind in ("MPI_RECV", "MPI_IRECV"):
            receives.append(((number("Sender"), row, number("Length"), number("Tag")), time))
        elif kind == "MPI_COLLECTIVE_BEGIN":
            begun.add(row)
        elif kind in ("MPI_COLLECTIVE_END", "NON_BLOCKING_COLLECTIVE_COMPLETE"):
            if kind == "MPI_COLLECTIVE_END":
                begun.remove(row)
            members = communicators[re.search(r'Communicator: "[^"]*" <(\d+)>', rest)[1]]
            assert row in members
            collectives.append((re.search(r"Operation: (\w+)", rest)[1], members,
                                None if "Root: NONE" in rest else members[number("Root")], row, number("Sent"),
                                number("Received")))
        if kind in ("MPI_ISEND", "MPI_IRECV_REQUEST", "NON_BLOCKING_COLLECTIVE_REQUEST"):
            assert requests.setdefault((row, number("Request")), (kind, seen[row])) == (kind, seen[row])
        elif kind in ("MPI_ISEND_COMPLETE", "MPI_IRECV", "NON_BLOCKING_COLLECTIVE_COMPLETE"):
            assert requests.pop((row, number("Request")))[0][:9] == kind[:9]
    assert not entered and seen == +Counter(counts)
    messages, lone = pair(sends, receives)
    return SimpleNamespace(rate=rate, regions=regions, collectives=collectives, messages=messages, lone=lone,
                           locations=len(counts))
