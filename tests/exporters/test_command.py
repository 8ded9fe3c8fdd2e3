import json

from typer.testing import CliRunner

from theodore_gen.cli.main import app


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).output


def test_export_passes_on_every_flag_and_prints_the_counts(awkward, out):
    flags = "--classes person --classes tv --postures --box full --rotation radial --min-visible 0.1 --every 2 --link"
    printed = run("export", awkward, out, "--format", "yolo-obb", *flags.split())
    assert "Exported 6 frames as yolo-obb" in printed
    assert json.loads((out / "export.json").read_bytes())["options"] == {
        "real": None,
        "real_share": 0.2,
        "real_val": 0.25,
        "classes": "person,tv",
        "postures": True,
        "box": "full",
        "rotation": "radial",
        "min_visible": 0.1,
        "every": 2,
        "link": True,
        "masks": False,
    }


def test_report_writes_the_page_that_it_names(awkward, out):
    assert str(out / "a.html") in run("report", awkward, "--out", out / "a.html", "--pictures", 1)
    assert (out / "a.html").read_text("utf-8").count("<figure") == 1
