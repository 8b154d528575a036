import copy
import re
import sys

import nbformat
import pytest
from refresh_notebooks import WIDGET_VIEW, execute

import holoclust as hc
from holoclust.exercises import check
from holoclust.exercises.exercise import EXERCISES
from holoclust.lessons import lesson_files

LESSONS = {path.stem: nbformat.read(path, as_version=4) for path in lesson_files()}
CHECK = re.compile(r'^check\("(\w+)", \w+\)\Z', re.MULTILINE)
PEAK_MEMORY = """
import re
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
assert peak < 400, f"the kernel needed {peak:.0f} MB"
"""


def exercises_in(notebook):
    return [found[1] for cell in notebook.cells if (found := CHECK.search(cell.source))]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_runs_and_its_exercises_judge_rightly(name):
    notebook = copy.deepcopy(LESSONS[name])
    for place, cell in reversed(list(enumerate(notebook.cells))):
        if call := CHECK.search(cell.source):
            task = EXERCISES[call[1]]
            attempts = {"not attempted": "", "wrong": task.slip, "right": task.solution}
            # The slip must be refused for a reason, not because it crashes the judge.
            claim = "assert result.status == {!r} and 'Trying' not in result.message, result"
            sources = [f"{code}\nresult = {call[0]}\n{claim.format(status)}" for status, code in attempts.items()]
            notebook.cells[place + 1 : place + 1] = map(nbformat.v4.new_code_cell, sources)
    if sys.platform == "linux":
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK_MEMORY))
    outputs = [output for cell in execute(notebook).cells for output in cell.get("outputs", ())]
    assert not [output.text for output in outputs if output.get("name") == "stderr" and "font cache" not in output.text]
    # A repr that fails leaves an error in the output without stopping the cell.
    assert not [output.evalue for output in outputs if output.output_type == "error"]


def test_there_are_twelve_lessons_and_each_exercise_is_set_once():
    assert [name[:2] for name in LESSONS] == [f"{number:02}" for number in range(12)]
    assert sorted(name for notebook in LESSONS.values() for name in exercises_in(notebook)) == sorted(EXERCISES)


@pytest.mark.parametrize("name", LESSONS)
def test_a_saved_lesson_reads_well_without_a_kernel(name):
    notebook = LESSONS[name]
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", ())]
    images = re.findall(r"<img [^>]*>", "".join(data.get("text/html", "") for data in shown))
    assert images and all(re.search(r'alt="[^"]{10,}"', image) for image in images)
    assert "widgets" not in notebook.metadata and not any(WIDGET_VIEW in data for data in shown)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert all("slideshow" in cell.metadata for cell in notebook.cells)
    assert 3 <= len(exercises_in(notebook)) <= 5
    links = re.findall(r"\]\((\w+)\.ipynb\)", "".join(cell.source for cell in notebook.cells))
    assert links and set(links) <= set(LESSONS)


@pytest.mark.parametrize("name", EXERCISES)
def test_nonsense_is_refused_without_raising(name):
    for nonsense in (-7, "?", [], lambda *arguments: 1 / 0):
        assert check(name, nonsense).status == "wrong"
    assert check(name, ...).status == "not attempted"


def test_lesson_11_saves_the_readers_own_results_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hc.write(hc.datasets.load("yeasts"), "distances.csv")
    original = (tmp_path / "distances.csv").read_bytes()
    cells = [cell.source for cell in LESSONS["11_your_own_data"].cells if cell.cell_type == "code"]
    names = {}
    for source in cells:
        exec(source, names)
    names["lab"].open("distances.csv")
    names["lab"].set(outgroup=["Calb"])
    exec(next(source for source in cells if "report.html" in source), names)
    assert (tmp_path / "distances.csv").read_bytes() == original and len(list(tmp_path.glob("results_*"))) == 2
    assert "Adding Calb" in (names["folder"] / "report.html").read_text(encoding="utf-8")
