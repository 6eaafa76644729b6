"""What a healthy server does not do on request. A local one plays it from a script."""

import json
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest import mock
from urllib.parse import parse_qs, urlsplit

import kubernetes
from gen.client import ApiError, Client, ExpiredError
from gen.example_com.v1 import Vm


def event(change, version):
    return json.dumps({"type": change, "object": {"metadata": {"name": "a", "resourceVersion": version}}}) + "\n"


def status(code, reason):
    return {"kind": "Status", "code": code, "reason": reason, "message": "from the server"}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    timeout = 30

    def do_GET(self):
        self.server.versions.append(parse_qs(urlsplit(self.path).query).get("resourceVersion", [None])[0])
        code, body, ending = self.server.script.pop(0)
        self.send_response(code)
        self.send_header("Transfer-Encoding", "chunked")
        self.send_header("Connection", "close")
        self.end_headers()
        for byte in body.encode():
            self.wfile.write(b"1\r\n%c\r\n" % byte)
        if ending == "end":
            self.wfile.write(b"0\r\n\r\n")
        elif ending == "stay" and self.rfile.read() == b"":
            self.server.hung_up.set()

    def log_message(self, *_):
        pass


@mock.patch("gen._client_watch._RETRY_SECONDS", (0, 0, 0))
class Faults(unittest.TestCase):
    def play(self, *script):
        self.server = HTTPServer(("127.0.0.1", 0), Handler)
        self.server.script, self.server.versions, self.server.hung_up = list(script), [], threading.Event()
        threading.Thread(target=self.server.serve_forever, args=[0.01]).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        configuration = kubernetes.client.Configuration(host=f"http://127.0.0.1:{self.server.server_port}")
        configuration.proxy = None
        return Client(kubernetes.client.ApiClient(configuration)).resource(Vm, namespace="n")

    def test_resumes_from_events_and_bookmarks_until_410(self):
        vms = self.play(
            (200, event("ADDED", "2") + event("MODIFIED", "3")[:30], "cut"),
            (503, "<html>restarting</html>", "end"),
            (200, event("MODIFIED", "3") + event("BOOKMARK", "7") + "{", "end"),
            (200, json.dumps({"type": "ERROR", "object": status(410, "Expired")}) + "\n", "stay"),
        )
        seen = []
        with self.assertRaisesRegex(ExpiredError, "410 Expired: from the server .*start again"):
            for change in vms.watch(resource_version="1"):
                seen.append(change.type)
        self.assertEqual((seen, self.server.versions), (["ADDED", "MODIFIED"], ["1", "2", "2", "7"]))
        self.assertTrue(self.server.hung_up.wait(30))

    def test_leaving_the_loop_closes_the_connection(self):
        watch = self.play((200, event("ADDED", "2"), "stay")).watch(resource_version="1")
        for _ in watch:
            break
        self.assertTrue(self.server.hung_up.wait(30))

    def test_a_watch_gives_up(self):
        with self.assertRaisesRegex(ApiError, "503: down"):
            list(self.play(*[(503, "down", "end")] * 4).watch(resource_version="1"))
        self.assertEqual(len(self.server.versions), 4)
        with self.assertRaisesRegex(ApiError, "403 Forbidden"):
            list(self.play((403, json.dumps(status(403, "Forbidden")), "end")).watch(resource_version="1"))

    def test_a_server_that_is_gone(self):
        vms = self.play()
        self.doCleanups()
        with self.assertLogs("urllib3"), self.assertRaisesRegex(ConnectionError, "^GET /apis/.*/vms/a: no usable answer from http://127.0.0.1"):
            vms.get("a")

    def test_an_expired_page(self):
        first = json.dumps({"metadata": {"continue": "next"}, "items": []})
        with self.assertRaises(ExpiredError):
            self.play((200, first, "end"), (410, json.dumps(status(410, "Expired")), "end")).list()

    def test_answers_that_are_not_the_servers(self):
        for answer, error, message in [
            ((200, "<html>log in</html>", "end"), ConnectionError, "not JSON.*log in"),
            ((200, "{", "cut"), ConnectionError, "no usable answer from http://127.0.0.1"),
            ((401, '{"error": "no token"}', "end"), ApiError, "no token.*credentials"),
        ]:
            with self.subTest(answer), self.assertRaisesRegex(error, message):
                self.play(answer).get("a")
