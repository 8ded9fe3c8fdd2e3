import io
import os
import shutil

import lxml.html
import numpy as np
import pytest
from PIL import Image

from tests.exporters import awkward as truth
from theodore_gen.dataset.reader import open_dataset
from theodore_gen.dataset.report.page import report
from theodore_gen.dataset.report.statistics import HEAT_CELLS, gather
from theodore_gen.errors import TheodoreError


@pytest.fixture
def dataset(tmp_path):
    return truth.write_awkward(tmp_path / "Räume &amp; mehr")


def test_statistics_are_those_of_the_frames(dataset):
    statistics = gather(open_dataset(dataset), sample=100)
    assert statistics.frames == {"train": 8, "val": 4}
    assert statistics.people_per_frame == {0: 6, 4: 6}
    assert statistics.postures == {"standing": 18, "sitting": 6}
    assert statistics.people.visibility == {9: 18, 2: 6}
    assert statistics.people.sizes == {0: 12, 2: 6, 5: 6}
    assert statistics.person_centres.sum() == 24
    assert statistics.person_centres[81 * HEAT_CELLS // truth.HEIGHT, 96 * HEAT_CELLS // truth.WIDTH] == 6


def test_a_sample_bounds_the_histograms_but_not_the_counts(dataset):
    statistics = gather(open_dataset(dataset), sample=6)
    assert (statistics.sampled_frames, statistics.instances["person"]) == (6, 24)
    assert "From a sample of 6 frames" in report(dataset, pictures=1, sample=6).read_text("utf-8")


def test_the_page_is_self_contained_and_keeps_names_as_text(dataset):
    page = lxml.html.fromstring(report(dataset, pictures=2).read_bytes())
    assert page.findtext(".//h1") == dataset.name
    assert len(page.findall(".//figure")) == 2
    assert all(link.startswith("data:") for _, _, link, _ in page.iterlinks())
    assert page.find_class("bars")[0].text_content().startswith("person24")


def test_a_dataset_without_objects_or_with_a_gap_has_a_report(dataset, tmp_path):
    assert b"<figure" in report(truth.write_single(tmp_path / "bare", ["floor"], np.ones((9, 5)))).read_bytes()
    shutil.rmtree(dataset / "scenes/000001")
    assert "lacks scene 1" in report(dataset, pictures=1).read_text("utf-8")


def test_a_report_replaces_only_a_report(dataset, tmp_path):
    assert report(dataset, pictures=1).read_bytes() == report(dataset, pictures=1).read_bytes()
    mine = tmp_path / "mine.html"
    mine.write_text("mine")
    for path, message in ((mine, "not a report of ours"), (tmp_path, "is a folder")):
        with pytest.raises(TheodoreError, match=message):
            report(dataset, path)
    assert mine.read_text() == "mine"


@pytest.fixture
def browser(monkeypatch):
    webdriver = pytest.importorskip("selenium.webdriver")
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("needs chromium and chromedriver")
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "window-size=1400,1000"]
    flags += ["disable-background-networking", "disable-component-update", "disable-sync"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    for flag in flags:
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


@pytest.mark.slow
def test_in_a_browser_each_switch_changes_the_picture_and_a_click_enlarges_it(dataset, browser):
    browser.get(report(dataset, pictures=3).as_uri())
    assert browser.execute_script("return [...document.images].every(image => image.naturalWidth > 0)")
    stack = browser.find_element("css selector", ".stack")

    def shown():
        return np.array(Image.open(io.BytesIO(stack.screenshot_as_png)), int)

    switches = browser.find_elements("css selector", ".switches label")
    assert [switch.text for switch in switches] == ["masks", "boxes", "body boxes", "skeletons"]
    first = shown()
    for switch in switches:
        switch.click()
        assert np.abs(shown() - first).max() > 40
        switch.click()
        assert np.abs(shown() - first).max() < 10
    width = stack.size["width"]
    stack.click()
    assert stack.size["width"] > 1.5 * width
    browser.set_window_size(500, 900)
    assert browser.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    assert browser.get_log("browser") == []
