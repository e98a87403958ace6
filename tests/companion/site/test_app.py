"""The web app in Chromium, from a sub-folder on loopback."""

import json
import re
import shutil
import time
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

from companion.benchmark.history import history_file
from companion.benchmark.hosting import StaticHost, show
from companion.site.contents import list_of
from companion.table import Store
from tests.companion.site.conftest import PATIENCE, listed
from tests.companion.web.games import ENDING, ENDING_MOVES, ending_reels
from vision.recording import replay

#: Notes what the door says, and lets a test put the tablet to sleep.
WATCH = """
window.doorSaid = [];
new MutationObserver(() => doorSaid.push(document.getElementById("door-text")?.textContent))
    .observe(document, { childList: true, subtree: true });
window.setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
};
if (navigator.storage) navigator.storage.persist = async () => (window.askedToPersist = true);
"""
STORED = """async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("sequence-companion"));
    const store = database.transaction("files").objectStore("files");
    const [keys, blocks] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
    const { joined } = await import("./scripts/file-blocks.js");
    return Array.from(joined(new Map(keys.map((key, at) => [key, blocks[at]]))).get("games.sqlite3"));
}"""
#: Stores files as release b19424b did, each whole under its name.
STORE_WHOLE = """(files) => new Promise((done) => {
    const request = indexedDB.open("sequence-companion", 1);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("files");
        for (const [name, bytes] of Object.entries(files)) store.put(Uint8Array.from(bytes), name);
    };
    request.onsuccess = () => done(request.result.close());
})"""
COUNT_PUTS = """() => {
    const { put } = IDBObjectStore.prototype;
    window.written = 0;
    IDBObjectStore.prototype.put = function (block, key) {
        written += block.length;
        return put.call(this, block, key);
    };
}"""
FILL_THE_STORE = """() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
}"""
#: Gives a video a frame as a turned tablet's camera does. Then: what the table got, and what a canvas shows.
TURNED = """async ([rotation, flip]) => {
    const { sendFrame } = await import("../scripts/frames.js");
    const { table } = await import("../scripts/table.js");
    const [track, video] = [new MediaStreamTrackGenerator("video"), document.createElement("video")];
    Object.assign(video, { srcObject: new MediaStream([track]), muted: true });
    const bytes = Uint8Array.from({ length: 4 * 6 * 4 }, (_, at) => (at % 4 === 3 ? 255 : 2 * at));
    const shape = { format: "RGBX", codedWidth: 6, codedHeight: 4, rotation, flip };
    const writer = track.writable.getWriter();
    const feed = setInterval(() => writer.write(new VideoFrame(bytes, { ...shape, timestamp: 1000 * Date.now() })), 20);
    await Promise.race([video.play(), new Promise((_, fail) => setTimeout(fail, 30000, "The video never played."))]);
    clearInterval(feed);
    let seen;
    table.see = async ({ data, width }) => ((seen = [width, ...data]), data);
    CanvasRenderingContext2D.prototype.getImageData = null;
    await sendFrame(video, "camera");
    const [width, height] = [video.videoWidth, video.videoHeight];
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(video, 0, 0);
    return [seen, [width, ...pen.getImageData(0, 0, width, height).data]];
}"""
TAKE_THE_CAMERA_AWAY = "document.getElementById('video').srcObject.getTracks().forEach((track) => track.stop())"


@pytest.fixture
def tablet(chromium):
    """A device of its own. Afterwards: no script has failed, and nothing was asked of another host."""
    context = chromium.new_context(viewport={"width": 1000, "height": 640}, has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(1000 * PATIENCE)
    context.add_init_script(WATCH)
    faults, hosts = [], set()
    context.on("weberror", lambda error: "on purpose" in error.error.message or faults.append(error.error))
    context.on("request", lambda request: hosts.update(re.findall(r"^https?://[^/]+", request.url)))
    yield context
    context.close()
    assert faults == []
    assert len(hosts) == 1


def opened(tablet, host):
    page = tablet.new_page()
    page.goto(host.url)
    return page


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def expect_chip(page, code, colour):
    expect(page.locator(f"#screen [data-chips={code}] .disc.{colour}")).to_have_count(1)


def place(page, code, colour):
    page.locator(f"#screen [data-space={code}]").tap()
    tap(page, colour.capitalize())
    expect_chip(page, code, colour)


def await_mark(page, name):
    page.wait_for_function("(name) => performance.getEntriesByName(name).length", arg=name, polling=100)


def crash_the_table(page):
    worker = next(worker for worker in page.workers if worker.url.endswith("table-worker.js"))
    worker.evaluate("setTimeout(() => { throw new Error('on purpose'); })")
    expect(page.get_by_text("has started again")).to_be_visible()


def stored_moves(page, folder):
    page.evaluate("import('./scripts/storage.js').then(({ storage }) => storage.flush())")
    (folder / "games.sqlite3").write_bytes(bytes(page.evaluate(STORED)))
    store = Store(folder)
    return [store.load(game.id).game.moves for game in store.games()]


def test_a_drawn_game_is_followed_to_the_win_with_the_server_stopped(site, tablet, camera_file, tmp_path):
    (still,), *reels = ending_reels()
    show(camera_file, still)
    tablet.grant_permissions(["camera"])
    with StaticHost(site) as host:
        page = opened(tablet, host)
        await_mark(page, "questions ready")
        assert any(re.search(r"Downloading.* [1-9]\d%", text or "") for text in page.evaluate("doorSaid"))
        assert [path for path in set(host.sent) if path.stat().st_size > 1e5 and host.sent.count(path) > 1] == []
    page.close()
    page = opened(tablet, host)

    def play(move, turn=lambda picture: picture):
        for picture in reels[move]:
            show(camera_file, turn(picture))
            time.sleep(0.1)
        expect_chip(page, ENDING[move][1], ENDING[move][0])

    await_mark(page, "board read")
    play(0)
    crash_the_table(page)
    expect_chip(page, ENDING[0][1], ENDING[0][0])
    play(1)

    # The tablet sleeps, loses its camera and is turned.
    page.evaluate(f"setHidden(true); {TAKE_THE_CAMERA_AWAY}")
    show(camera_file, np.rot90(reels[1][-1]).copy())
    page.evaluate("setHidden(false)")
    page.wait_for_function("() => video.videoHeight > video.videoWidth")
    play(2, lambda picture: np.rot90(picture).copy())
    expect(page.locator("#screen")).to_contain_text("Blue wins")
    assert page.evaluate("askedToPersist")

    page.evaluate("document.getElementById('flash').hidden = true")
    for name in ("Menu", "This app"):
        tap(page, name)
    with page.expect_download() as saved:
        tap(page, "Report a problem")
    report = saved.value.path().read_text().splitlines()
    assert json.loads(report[0])["picture"].startswith("data:image/jpeg;base64,/9j/")
    assert any(sight.rows for sight in replay(report))
    tap(page, "Back")

    tap(page, "Ask")
    page.get_by_label("Ask in your own words").fill("Can a Jack take a chip out of a finished Sequence?")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No", exact=True)).to_be_visible()

    page.reload()
    await_mark(page, "grid locked")
    expect(page.locator("#screen")).to_contain_text("Blue wins")
    assert stored_moves(page, tmp_path) == [ENDING_MOVES]


def test_an_earlier_releases_games_outlast_a_load_a_full_store_and_a_second_tab(site, tablet, tmp_path):
    left = Path(__file__).parents[2] / "release" / "b19424b" / "browser"
    won, begun = (Store(left).load(game.id).game.moves for game in Store(left).games())

    def stored_turns(page):
        stored = stored_moves(page, tmp_path)
        assert won in stored and len(stored) == 152
        return next(len(moves) for moves in stored if moves[:2] == begun)

    with StaticHost(site) as host:
        first = tablet.new_page()
        first.goto(f"{host.url}licences/index.txt")
        first.evaluate(STORE_WHOLE, {file.name: list(file.read_bytes()) for file in left.iterdir()})
        first.goto(host.url)
        for name in ("Score by touch", "Menu", "History", "Backup"):
            tap(first, name)
        with first.expect_file_chooser() as chooser:
            tap(first, "Load history")
        chooser.value.set_files(history_file(tmp_path / "other", 150))
        expect(first.get_by_text("150 games added")).to_be_visible()
        first.keyboard.press("Escape")
        assert stored_turns(first) == 2
        first.evaluate(COUNT_PUTS)
        first.locator("[data-space=H5]").tap()
        expect_chip(first, "H5", "blue")
        assert stored_turns(first) == 3
        assert 0 < first.evaluate("written") < 50_000 < (tmp_path / "games.sqlite3").stat().st_size / 5

        first.evaluate(FILL_THE_STORE)
        first.locator("[data-space=J5]").tap()
        expect(first.get_by_text("storage is full")).to_be_visible()
        second = opened(tablet, host)
        expect(second.locator("#door")).to_contain_text("open in another tab")
        tap(second, "Play here")
        expect(first.locator("#door")).to_contain_text("has moved to another tab")
        tap(first, "Play here")
        expect(second.locator("#door")).to_contain_text("has moved to another tab")
        expect_chip(first, "J5", "green")

        first.evaluate(FILL_THE_STORE)
        first.locator("[data-space=F3]").tap()
        expect(first.get_by_text("storage is full")).to_be_visible()
        crash_the_table(first)
        expect_chip(first, "F3", "blue")
        assert stored_turns(first) == 4

        first.evaluate("() => void (IDBObjectStore.prototype.put = put)")
        first.locator("[data-space=E4]").tap()
        expect(first.get_by_text("storage is full")).to_be_hidden()
        assert stored_turns(first) == 6

        first.evaluate(FILL_THE_STORE)
        first.locator("[data-space=E5]").tap()
        expect(first.get_by_text("storage is full")).to_be_visible()
        second.reload()
        expect(second.locator("#door")).to_contain_text("open in another tab")
        first.close()
        second.locator("#door").wait_for(state="hidden")
        assert stored_turns(second) == 7


def test_a_new_version_waits_until_no_game_is_in_progress(site, tablet, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    with StaticHost(folder) as host:
        page = opened(tablet, host)
        tap(page, "Score by touch")
        place(page, "D7", "blue")
        html = (folder / "index.html").read_text(encoding="utf-8")
        (folder / "index.html").write_text(html.replace("<title>", "<title>New "), encoding="utf-8")
        paths = [file["path"] for file in listed(folder)["files"]]
        (folder / "files.json").write_bytes(list_of({path: (folder / path).read_bytes() for path in paths}))

        page.close()
        page = opened(tablet, host)
        tap(page, "Menu")
        tap(page, "This app")
        page.evaluate("import('./scripts/updates.js').then(({ updates }) => updates.watch())")
        expect(page.get_by_text("A new one is ready")).to_be_visible()
        page.evaluate("setHidden(true); setHidden(false)")
        page.keyboard.press("Escape")
        page.keyboard.press("Escape")
        tap(page, "Undo")
        expect(page.locator("[data-chips] .disc")).to_have_count(0)
        assert page.title() == "Sequence Companion"
    page.evaluate("setHidden(true)")
    expect(page).to_have_title("New Sequence Companion")


def test_a_browser_that_stores_nothing_plays_and_says_so(site, tablet):
    tablet.add_init_script("""if (isSecureContext) {
        const refuse = () => { throw new DOMException("", "SecurityError"); };
        IDBFactory.prototype.open = refuse;
        ServiceWorkerContainer.prototype.register = LockManager.prototype.request = async () => refuse();
    }""")
    with StaticHost(site) as host:
        page = opened(tablet, host)
        tap(page, "Score by touch")
        expect(page.get_by_text("refuses to store games")).to_be_visible()
        place(page, "D7", "blue")
        tap(page, "Menu")
        tap(page, "History")
        tap(page, "Backup")
        with page.expect_download() as saved:
            tap(page, "Save history")
        assert "D7" in saved.value.path().read_text(encoding="utf-8")


@pytest.mark.parametrize("lack", ["window.WebAssembly", "WebAssembly.Tag", "Navigator.prototype.locks"])
def test_an_old_browser_is_told_so_before_any_download(site, tablet, lack):
    tablet.add_init_script(f"delete {lack}")
    with StaticHost(site) as host:
        expect(opened(tablet, host).locator("#door")).to_contain_text("too old")
        assert [path for path in host.sent if path.parent.name in ("runtime", "python")] == []


def test_a_damaged_download_is_not_kept(site, tablet, tmp_path):
    folder = shutil.copytree(site, tmp_path / "site")
    (folder / "python" / "core.zip").write_bytes(b"<html>Log in to use the Wi-Fi</html>")
    with StaticHost(folder) as host:
        page = opened(tablet, host)
        expect(page.locator("#door")).to_contain_text("can't be downloaded just now")
        host.sent.clear()
        shutil.copy(site / "python" / "core.zip", folder / "python")
        expect(page.locator("#door")).to_contain_text("Starting")
        assert {path.name for path in host.sent} == {"files.json", "core.zip"}


def test_a_download_that_stalls_is_given_up_and_tried_again(site, tablet):
    tablet.route("**/core.zip?*", lambda _: None, times=1)
    sizes = {file["path"]: file["size"] for file in listed(site)["files"] if file["part"] in ("app", "vision")}
    all_else = 1 - sizes["python/core.zip"] / sum(sizes.values())
    tablet.clock.install()
    with StaticHost(site) as host:
        page = opened(tablet, host)
        door = page.locator("#door")
        page.wait_for_function("(share) => document.querySelector('progress')?.value > share - 1e-9", arg=all_else)
        page.clock.fast_forward(30000)
        expect(door).to_contain_text("can't be downloaded just now")
        page.clock.fast_forward(5000)
        expect(door).to_contain_text("Starting")


def test_a_turned_or_mirrored_frame_reaches_the_table_upright_and_by_no_canvas(site, tablet):
    with StaticHost(site) as host:
        page = tablet.new_page()
        page.goto(f"{host.url}licences/index.txt")
        pairs = [page.evaluate(TURNED, way) for way in product((0, 90, 180, 270), (False, True))]
    assert [seen for seen, _ in pairs] == [shown for _, shown in pairs]
    assert len({tuple(seen) for seen, _ in pairs}) == 8


def test_a_worker_that_falls_silent_counts_as_dead_but_not_while_the_tablet_sleeps(site, tablet):
    with StaticHost(site) as host:
        page = tablet.new_page()
        page.clock.install()
        page.goto(f"{host.url}licences/index.txt")
        page.evaluate("""async () => {
            const { Supervised } = await import("../scripts/supervised.js");
            window.fate = "alive";
            new Supervised("data:text/javascript,", () => (fate = "dead")).request("start").catch(() => {});
            setHidden(true);
        }""")
        page.clock.run_for("10:00")
        assert page.evaluate("setHidden(false), fate") == "alive"
        page.clock.run_for("04:00")
        assert page.evaluate("fate") == "dead"


def altered(site, folder, path, change):
    folder = shutil.copytree(site, folder / "site")
    (folder / path).write_bytes(change((folder / path).read_bytes()))
    paths = [file["path"] for file in listed(folder)["files"]]
    (folder / "files.json").write_bytes(list_of({path: (folder / path).read_bytes() for path in paths}))
    return folder


@pytest.mark.parametrize(
    ("path", "content", "said"),
    [
        ("runtime/pyodide.asm.wasm", b"\0asm", "CompileError"),
        ("python/core.zip", b"PK\5\6" + bytes(18), "No module named 'companion'"),
        ("page/taps.js", b"export function shield() {}; throw new Error('on purpose');", "on purpose"),
    ],
    ids=["runtime", "python", "page"],
)
def test_the_cause_of_a_failed_start_is_shown(site, chromium, tmp_path, path, content, said):
    with StaticHost(altered(site, tmp_path, path, lambda _: content)) as host, chromium.new_context() as tablet:
        expect(opened(tablet, host).locator("#door")).to_contain_text(re.compile(rf"can't start \(.*{said}"))
