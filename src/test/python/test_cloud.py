"""The real curl, against a stand-in for Pod Identity's agent and Auto Scaling on loopback."""

import json
import os
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import ClassVar
from unittest import mock
from urllib.parse import parse_qsl

from cloud import Cloud
from commands import CommandError

GROUP = """<R xmlns="http://autoscaling.amazonaws.com/doc/2011-01-01/"><member>
<AutoScalingGroupName>eks-cpu</AutoScalingGroupName><DesiredCapacity>1</DesiredCapacity><Instances>
<member><InstanceId>i-1</InstanceId><LifecycleState>InService</LifecycleState></member>
<member><InstanceId>i-2</InstanceId><LifecycleState>Terminating:Wait</LifecycleState></member>
</Instances></member></R>"""


class StandIn(BaseHTTPRequestHandler):
    calls: ClassVar = []

    def answer(self, status, text):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_GET(self):
        keys = {"AccessKeyId": "ID", "SecretAccessKey": "se/cr+et", "Token": "to/k+en=="}
        self.answer(*((200, json.dumps(keys)) if self.headers["Authorization"] == "jwt" else (403, "no association")))

    def do_POST(self):
        self.calls.append(
            (dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode())), self.headers)
        )
        self.answer(200, GROUP)

    def log_message(self, *_):
        pass


class CloudTest(unittest.TestCase):
    def cloud(self, token):
        StandIn.calls.clear()
        server, folder = HTTPServer(("127.0.0.1", 0), StandIn), tempfile.TemporaryDirectory()
        direct = mock.patch.dict(os.environ, no_proxy="*")
        direct.start()
        for cleanup in (direct.stop, folder.cleanup, server.server_close, server.shutdown):
            self.addCleanup(cleanup)
        threading.Thread(target=server.serve_forever).start()
        Path(folder.name, "token").write_text(token + "\n")
        url = f"http://127.0.0.1:{server.server_port}/"
        return Cloud("us-east-1", url, url, Path(folder.name, "token"))

    def test_an_instance_is_ended_once_with_a_signed_request(self):
        cloud = self.cloud("jwt")
        cloud.terminate("i-2", replace=False)
        cloud.terminate("i-1", replace=False)
        [(form, headers)] = [call for call in StandIn.calls if call[0]["Action"].startswith("Terminate")]
        self.assertEqual((form["InstanceId"], form["ShouldDecrementDesiredCapacity"]), ("i-1", "true"))
        self.assertRegex(headers["Authorization"], r"ID/\d{8}/us-east-1/autoscaling/aws4_request.*x-amz-security-token")
        self.assertEqual(headers["X-Amz-Security-Token"], "to/k+en==")

    def test_a_refusal_gives_its_reason(self):
        with self.assertRaisesRegex(CommandError, "no association"):
            self.cloud("other").terminate("i-1", replace=True)
