"Encoders in the cache."

import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from argmine_lib.models.networks.pretrained import load_pretrained


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        self.send_error(404)

    do_GET = do_HEAD


def test_a_cached_encoder_loads_without_asking_the_hub(tmp_path):
    commit = "a" * 40
    for part in load_pretrained("tiny"):
        part.save_pretrained(tmp_path / "models--some--encoder/snapshots" / commit)
    script = f"from {load_pretrained.__module__} import load_pretrained; load_pretrained('some/encoder', '{commit}')"
    with HTTPServer(("127.0.0.1", 0), Hub) as hub:
        hub.asked = []
        threading.Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        places = {"HF_HUB_CACHE": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"}
        # The hub's client has a daily request of its own, for its statistics.
        options = {"HF_HUB_DISABLE_TELEMETRY": "1", "no_proxy": "127.0.0.1"}
        result = subprocess.run([sys.executable, "-c", script], env=os.environ | places | options)
        hub.shutdown()
    assert (result.returncode, hub.asked) == (0, [])
