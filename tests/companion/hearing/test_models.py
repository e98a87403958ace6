import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from companion.hearing import MODEL_FILES, HearingError, models

CONTENT = b"weights" * 1000
PIN = models.Pinned("onnx/model.onnx", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture
def hub(monkeypatch):
    """On loopback, with one small model in place of the four. It gives `content`, and notes what was `asked`."""

    class Hub(BaseHTTPRequestHandler):
        content, asked = CONTENT, ()

        def do_GET(self):
            Hub.asked += (self.path,)
            self.send_response(200 if self.content else 404)
            self.end_headers()
            self.wfile.write(self.content)

    server = HTTPServer(("127.0.0.1", 0), Hub)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.delenv(models.FOLDER_VARIABLE, raising=False)
    monkeypatch.setattr(models, "_ALL", (PIN,))
    monkeypatch.setattr(models, "_make_ready", lambda content: dict.fromkeys(MODEL_FILES, content))
    yield Hub
    server.shutdown()
    server.server_close()


def test_it_is_fetched_once_by_its_revision_and_again_if_it_is_damaged(hub, tmp_path):
    shares = []
    folder = models.fetch_models(shares.append, tmp_path)
    assert (models.fetch_models(cache=tmp_path), shares) == (folder, [1.0])
    assert hub.asked == (f"/{models.MOONSHINE}/onnx/model.onnx",)
    (folder / MODEL_FILES[0]).write_bytes(CONTENT[:9])
    assert (models.fetch_models(cache=tmp_path) / MODEL_FILES[0]).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("content", "said"), [(b"", "couldn't be downloaded"), (CONTENT[:99], "cut off"), (CONTENT.upper(), "SHA-256")]
)
def test_a_bad_download_is_named_and_not_kept(hub, tmp_path, content, said):
    hub.content = content
    with pytest.raises(HearingError, match=said):
        models.fetch_models(cache=tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_named_folder_takes_the_hub_s_place(hub, tmp_path, monkeypatch):
    monkeypatch.setenv(models.FOLDER_VARIABLE, str(tmp_path))
    with pytest.raises(HearingError, match=r"model\.onnx can't be read"):
        models.fetch_models(cache=tmp_path / "cache")
    (tmp_path / "model.onnx").write_bytes(CONTENT)
    assert (models.fetch_models(cache=tmp_path / "cache") / MODEL_FILES[0]).read_bytes() == CONTENT
    assert hub.asked == ()
