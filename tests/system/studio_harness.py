"""A real `parlance studio`, and a client that holds every exchange to the schema."""

import http.client
import json
import re
from concurrent.futures import ThreadPoolExecutor

import jsonschema

from harness import PARLANCE, PATIENCE_SECONDS, ROOT, SystemTest
from processes import descendants, status_of

SCHEMAS = {path.name: json.loads(path.read_text()) for path in (ROOT / "gui-schemas").glob("*.json")}

PING = "Task 0 sends a 8 byte message to task 1.\n"

# No iteration is like the one before, so nothing can shorten it.
ENDLESS = "For each i in {1, ..., 1E15} tasks t such that (t*t + i) mod 7 = 9 send a i byte message to task 0.\n"


def validate(value, name):
    schema = SCHEMAS["studio.schema.json"]
    resolver = jsonschema.RefResolver("studio.schema.json", schema, store=SCHEMAS)
    jsonschema.Draft202012Validator(schema["$defs"][name], resolver=resolver).validate(value)


class StudioTest(SystemTest):
    def serve(self, *words, env=None, command=PARLANCE, opens=False):
        self.server = self.start(command, "studio", *([] if opens else ["--no-open"]), *words, env=env)
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        self.address = self.server.stdout.readline().strip()
        found = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/#token=([0-9a-f]{64})", self.address)
        self.assertTrue(found, self.address or self.server.stderr.read())
        self.port, self.token = int(found[1]), found[2]

    def send(self, method, path, body=None, **headers):
        """The response, with its body in `data`. A header of None is left out."""
        headers = {"Host": f"127.0.0.1:{self.port}", "Authorization": f"Bearer {self.token}"} | headers
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, {name.replace("_", "-"): value
                                                    for name, value in headers.items() if value is not None})
            response = connection.getresponse()
            response.data = response.read()
            return response
        finally:
            connection.close()

    def exchange(self, route, request):
        response = self.send("POST", f"/api/{route}", json.dumps(request).encode())
        answer = json.loads(response.data)
        if response.status == 200:
            validate(request, f"{route}_request")
        validate(answer, f"{route}_answer" if response.status == 200 else "failure")
        return answer

    def ask(self, route, **request):
        answer = self.exchange(route, request)
        self.assertNotIn("error", answer, answer.get("message"))
        return answer

    def refused(self, error, route, **request):
        """The message."""
        answer = self.exchange(route, request)
        self.assertEqual(answer.get("error"), error, str(answer)[:500])
        return answer["message"]

    def ask_aside(self, route, **request):
        """A future of the answer."""
        executor = ThreadPoolExecutor(1)
        self.addCleanup(executor.shutdown, wait=False)
        return executor.submit(self.exchange, route, request)

    def busy_worker(self):
        """Waits for a worker to have used more processor time than warming up takes, and gives its id."""
        def busy():
            return [pid for pid, name in descendants().items()
                    if name == "parlance-worker" and (status := status_of(pid)) and status.user_ticks > 25]
        return self.wait_until(busy)[0]
