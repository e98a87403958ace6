"""What the workers run, here on the native Python."""

import json

import pytest

from companion.answers import Parse, parse
from companion.site import questions
from companion.site.tablet import Tablet
from vision.drawn.tables import draw_table


class Page:
    def __init__(self, folder):
        self.tablet = Tablet(str(folder), "{}")
        self.device = {"viewer": "page", "filming": False}

    def shows(self):
        return self.tablet.call("screen", json.dumps(self.device))

    def act(self, key, value=None):
        assert json.loads(self.tablet.call("act", json.dumps({**self.device, "key": key, "value": value})))["done"]

    def news(self):
        return json.loads(self.tablet.news())

    def film(self, pixels, times, camera="back"):
        self.device["filming"] = True
        for time in times:
            self.tablet.see(lambda frame: frame.__setitem__(..., pixels), *pixels.shape[1::-1], time, camera)


@pytest.fixture
def page(home):
    return Page(home)


def test_each_change_to_a_file_is_told_once(page, home):
    assert page.news()["files"] == []
    for key in ("Scores", "Board"):
        page.act(key)
        assert [page.news()["files"], page.news()["files"]] == [["settings.json"], []]
    (home / "settings.json").rename(home / "settings.damaged")
    page.shows()
    assert sorted(page.news()["files"]) == ["settings.damaged", "settings.json"]
    assert Page(home).news()["files"] == []


def test_a_question_waits_for_the_other_worker_and_can_be_asked_again(page):
    page.act("Ask")
    page.act("question", "Can a Jack take a chip out of a finished Sequence?")
    assert "Looking it up" in page.shows()
    [(number, _)] = page.news()["jobs"]
    page.tablet.finish_job(number, "")
    page.act("Ask again")
    [(number, job)] = page.news()["jobs"]
    page.tablet.finish_job(number, questions.run(job))
    assert page.news()["changed"]
    assert '"No"' in page.shows()


def test_a_question_says_what_it_waits_for_and_why_it_failed(page):
    page.act("Ask")
    page.act("question", "What do the Jacks do?")
    assert "wait for a download" in page.shows()
    [(number, _)] = page.news()["jobs"]
    page.tablet.finish_job(number, "")
    page.tablet.report(json.dumps({"questions": "missed"}))
    assert "need the network" in page.shows()
    page.tablet.report(json.dumps({"questions": "kept"}))
    page.act("Ask again")
    assert "download" not in page.shows()


def test_a_question_and_its_meanings_cross_between_the_workers_as_json():
    question, names = "could zoë take the chip on the 7♥", ["Tom", "Zoë"]
    assert Parse.from_json(questions.run(json.dumps([question, names]))) == parse(question, names)


def test_a_camera_that_falls_silent_or_is_refused_is_never_shown_as_watching(page):
    pixels = draw_table(1).pixels
    page.film(pixels, range(4))
    assert page.news()["locked"]
    page.tablet.see_nothing(7)
    assert not page.news()["locked"]
    page.film(pixels, range(8, 12))
    assert page.news()["locked"]
    page.device |= {"filming": False, "trouble": "refused"}
    assert "may not use the camera" in page.shows()


def test_a_bad_request_is_refused_with_a_sentence(page):
    assert "key" in json.loads(page.tablet.call("act", json.dumps(page.device)))["refusal"]


def test_the_page_is_told_when_the_table_is_still(page):
    pixels = draw_table(1).pixels
    page.film(pixels, range(4))
    assert not page.news()["still"]
    page.film(pixels, range(4, 10))
    assert page.news()["still"]
