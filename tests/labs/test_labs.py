import inspect
import itertools
from xml.etree import ElementTree

import ipywidgets
import numpy as np
import pytest
from lab_catalogue import LABS

import holoclust as hc
from holoclust import labs
from holoclust.draw.scene import Region, Text, text_width
from holoclust.labs.disc import Disc


def make(name):
    return eval(LABS[name], {"hc": hc, "labs": labs})


def text_box(mark):
    width = 0.9 * text_width(mark.text, mark.size)  # The estimate errs on the wide side.
    left = mark.at[0] - width * {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
    return left, mark.at[1] - 0.38 * mark.size, left + width, mark.at[1] + 0.38 * mark.size


def assert_legible(scene, may_overlap=()):
    ElementTree.fromstring(scene.svg())
    keys = [mark.key for mark in scene.marks]
    assert len(set(keys)) == len(keys) and "nan" not in scene.svg().replace("inant", "")
    boxes = {mark.key: text_box(mark) for mark in scene.marks if isinstance(mark, Text) and mark.text}
    for key, (left, top, right, bottom) in boxes.items():
        assert left >= 0 and top >= 0 and right <= scene.width and bottom <= scene.height, f"{key} is cut off"
    for (one, a), (other, b) in itertools.combinations(boxes.items(), 2):
        apart = a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
        assert apart or one in may_overlap or other in may_overlap, f"{one} collides with {other}"


def extremes(control):
    if hasattr(control, "min"):
        return [control.min, control.max]
    values = [option[1] if isinstance(option, tuple) else option for option in control.options]
    if isinstance(control, ipywidgets.SelectMultiple):
        return [values[:1], values[-2:]]
    return [values[0], values[-1]] if isinstance(control, ipywidgets.SelectionSlider) else values[:12]


def test_the_catalogue_is_complete():
    assert set(LABS) == {name for name, item in vars(labs).items() if inspect.isfunction(item)} - {"setup_check"}


@pytest.mark.parametrize("name", LABS)
def test_a_lab_is_legible_at_the_extremes_of_its_controls(name):
    lab = make(name)
    start = lab.state
    settings = [{key: value} for key, control in lab.controls.items() for value in extremes(control)]
    pairs = [a | b for a, b in itertools.combinations(settings, 2) if a.keys() != b.keys()]
    pictures = set()
    for changes in [*settings, *pairs[:: len(pairs) // 30 + 1], *lab.presets.values()]:
        lab.set(**start | changes)
        if not (name == "cherry" and lab.state["first"] == lab.state["second"]):
            assert lab.error is None, changes
            assert_legible(lab.frame.scene, may_overlap=["outgroup/name"])  # The reader can drag it anywhere.
            pictures.add(lab.canvas.frame["svg"])
    assert len(pictures) > 1


def test_labs_take_the_readers_data(rng):
    primates = hc.datasets.load("primates")
    tree, points = hc.build_tree(primates), {f"t{k}": tuple(rng.random(2)) for k in range(12)}
    made = [lab(primates) for lab in (labs.threshold, labs.cherry, labs.survival, labs.own_data)]
    made += [lab(tree) for lab in (labs.rooting, labs.infinity, labs.noise)]
    made += [labs.blend(tree, hc.build_tree(primates, "upgma")), labs.network(hc.split_decomposition(primates))]
    made += [lab(hc.datasets.load("apes")) for lab in (labs.joins, labs.forcing)]
    for lab in made:
        assert_legible(lab.frame.scene)
    assert len(labs.playground(points).distances) == 13 and len(labs.overlap(points).distances) == 12


def test_two_labs_never_interfere_and_gestures_move_the_sliders():
    one, other = labs.playground(), labs.playground()
    one.canvas.gesture = {"drag": "O", "x": 184 - 170, "y": 218, "done": True}
    one.canvas.gesture = {"drag": "A", "x": 184, "y": 218, "done": True}
    assert one.controls["direction"].value == 180 and one.controls["distance"].value > 50
    assert one.state["points"]["A"] == pytest.approx((4.5, 5.5))
    assert other.state == labs.playground().state != one.state


def test_an_error_shows_in_the_lab_and_no_stale_result_is_handed_out():
    lab = labs.cherry().set(second="A")
    assert lab.canvas.frame["failed"] and "two different taxa" in lab.canvas.frame["verdict"]
    with pytest.raises(hc.InputError, match="two different taxa"):
        _ = lab.distances
    assert not lab.set(second="B").canvas.frame["failed"]
    for bad in ({"secnd": "A"}, {"second": "Z"}):
        with pytest.raises(hc.InputError, match="sec"):
            lab.set(**bad)


def test_a_bad_file_leaves_no_old_verdict_on_show(tmp_path):
    lab = labs.own_data()
    lab.path.value = str(tmp_path / "missing.csv")
    assert "Cannot open" in lab.canvas.frame["verdict"] and lab.canvas.frame["failed"]
    hc.write(hc.datasets.load("yeasts"), tmp_path / "y.csv")
    lab.path.value = str(tmp_path / "y.csv")
    assert "Read 8 taxa from y.csv" in lab.canvas.frame["verdict"] and "Platypus" not in lab.canvas.frame["svg"]
    assert lab.set(outgroup=["Calb"]).report.changed


@pytest.mark.parametrize("method", ["nj", "upgma"])
def test_the_map_agrees_with_a_check_in_every_cell(method):
    disc, cells = Disc((100, 100), 100, 4.5 + 5.5j, 6), 24
    regions = disc.map_marks([complex(*p) for p in hc.datasets.PLANE.values()], hc.build.METHODS[method], cells)
    painted = {
        (row, column + k): r.key
        for r in regions
        if isinstance(r, Region)
        for row, column, n in r.runs
        for k in range(n)
    }
    shapes = {}
    for row, column in itertools.product(range(cells), repeat=2):
        x, y = (np.array([column, row]) + 0.5) * 200 / cells
        if np.hypot(x - 100, y - 100) < 100:
            place = complex(disc.to_plane(x, y))
            assert disc.to_picture(place) == pytest.approx((x, y))
            report = hc.check_outgroup(
                hc.Distances.from_points({**hc.datasets.PLANE, "O": (place.real, place.imag)}), "O", method
            )
            assert report.changed == ((row, column) in painted)
            assert shapes.setdefault(report.gained, painted.get((row, column))) == painted.get((row, column))
    assert len(set(shapes.values())) == len(shapes) > 1


@pytest.mark.parametrize("name", hc.datasets.names())
def test_every_data_set_draws_legibly(name):
    d = hc.datasets.load(name)
    things = [hc.build_tree(d), hc.build_tree(d, "upgma"), hc.check_outgroup(d, d.labels[-1])]
    things += [find(d) for find in (hc.buneman_splits, hc.split_decomposition, hc.strong_clusters, hc.weak_clusters)]
    for thing in things:
        assert_legible(thing.scene())
        assert "<img" in thing._repr_html_()


def test_a_hundred_tips_stay_readable():
    d = hc.outgroups.noisy(hc.outgroups.random_tree(101).distances(), 0.5)
    scene = hc.check_outgroup(d, d.labels[0]).scene()
    assert_legible(scene)
    assert min(mark.size for mark in scene.marks if isinstance(mark, Text)) >= 13
