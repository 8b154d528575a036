import base64
import html
import itertools
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from oracles import random_matrix
from PIL import Image

import holoclust as hc
from holoclust import labs
from holoclust.check.page import page_html
from holoclust.draw.scene import Line

HOSTILE = ["<b>x</b>", "a&b", "$\\frac$", "\"q'", "<script>"]


def words_of(svg):
    return {element.text for element in ElementTree.fromstring(svg).iter() if element.tag.endswith("text")}


def test_labels_stay_text_in_every_output(tmp_path):
    d = hc.Distances(hc.rogue_outlier(hc.Distances([3, 3, 5, 5, 2, 3]), cherry=("A", "B")).values, HOSTILE)
    report, tree = hc.check_outgroup(d, "<script>"), hc.build_tree(d)
    for picture in (tree.scene(), tree.draw(), hc.weak_clusters(d).scene(), labs.own_data(d).frame.scene):
        assert set(HOSTILE[:4]) <= words_of(picture.svg())
    things = [
        d,
        tree,
        tree.draw(),
        report,
        hc.split_decomposition(d),
        hc.weak_clusters(d),
        hc.check_survival(d, "<script>"),
    ]
    things += [hc.scan_outgroups(d, HOSTILE[:4]), hc.Alignment(dict.fromkeys(HOSTILE, "AC"))]
    for page in [thing._repr_html_() for thing in things] + [
        page_html([report, report]),
        labs.own_data(d)._details.value,
    ]:
        assert "<script" not in page and "<b>x" not in page
        for image in re.findall(r"base64,([^\"]+)", page):
            ElementTree.fromstring(base64.b64decode(image))
    assert html.escape("<script>") in page_html([report])
    report.scene().save(tmp_path / "a.png")  # As mathematics, "$\frac$" would be a syntax error.


def test_pictures_save_in_three_formats(tmp_path):
    lab = labs.playground()
    for ending, start in (("svg", b"<svg"), ("png", b"\x89PNG"), ("pdf", b"%PDF")):
        lab.save(tmp_path / f"a.{ending}")
        assert (tmp_path / f"a.{ending}").read_bytes().startswith(start)
    pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))
    assert (pixels == (0xC8, 0x48, 0x0B)).all(axis=2).sum() > 500  # The lost edge.
    hc.build_tree(lab.distances).draw().save(tmp_path / "t.pdf")
    assert (tmp_path / "t.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(hc.InputError, match="End the name with"):
        lab.save(tmp_path / "a.jpg")


def test_the_page_needs_no_network():
    page = page_html([hc.check_outgroup(hc.datasets.load_alignment("apes"), "Lemur_catta", bootstrap=20)])
    assert "http" not in page and all(source.startswith("data:") for source in re.findall(r'src="([^"]*)', page))


def test_an_unchanged_tree_looks_the_same_in_both_panels(rng):
    seen = 0
    for method, _ in itertools.product(["nj", "upgma"], range(40)):
        report = hc.check_outgroup(random_matrix(rng, 7), "G", method)
        if not report.changed:
            lines = {mark.key: np.array(mark.points) for mark in report.scene().marks if isinstance(mark, Line)}
            shifts = [lines[key.replace("before", "after")] - lines[key] for key in lines if "before" in key]
            assert np.allclose(shifts, shifts[0][0])
            seen += 1
    assert seen > 20


def test_a_negative_edge_is_a_marked_stub_forwards():
    tree = hc.build_tree(hc.Distances([2, 2, 2, 6, 8, 4], "PQRS")).root_on("S")
    lines = [mark for mark in tree.scene().marks if isinstance(mark, Line) and mark.key.startswith("tree")]
    assert all(line.points[-1][0] >= line.points[0][0] for line in lines)
    assert [line.tooltip for line in lines if line.dashed] == ["negative length −1.5"]


def test_circular_networks_have_parallel_edges_and_no_crossings(rng):
    def side(a, b, c):
        return ((b - a).conjugate() * (c - a)).imag

    for _ in range(15):
        circle = [str(label) for label in rng.permutation(list("ABCDEFGH"))]
        arcs = {
            tuple(circle[i:j]): rng.uniform(1, 3) for i, j in itertools.combinations(range(8), 2) if rng.random() < 0.5
        }
        lines = [mark for mark in hc.SplitSystem(circle, arcs).scene().marks if isinstance(mark, Line) and mark.lights]
        edges = [(line.lights, *(complex(*point) for point in line.points)) for line in lines]
        for (one, a, b), (other, c, d) in itertools.combinations(edges, 2):
            assert one != other or b - a == pytest.approx(d - c)
            assert not (side(a, b, c) * side(a, b, d) < -1e-6 and side(c, d, a) * side(c, d, b) < -1e-6)


def test_degenerate_things_show_themselves():
    for n in (1, 2, 3, 5):
        for d in (hc.Distances(np.zeros((n, n))), hc.Distances(1 - np.eye(n))):
            things = [hc.build_tree(d), hc.build_tree(d, "upgma"), hc.split_decomposition(d), hc.weak_clusters(d)]
            things += [hc.check_outgroup(d, "A", method) for method in ("nj", "upgma", "bisecting") if n > 1]
            assert all("<img" in thing._repr_html_() for thing in things)
            assert n == 1 or "Advice" in page_html(things[-3:])


def test_the_page_offers_a_rooted_tree_only_if_the_outgroup_gives_a_root():
    rodents = hc.datasets.load("rodents")
    assert "rooted as advised" in page_html([hc.check_outgroup(rodents, "Platypus")])
    scattered = page_html([hc.check_outgroup(rodents, ["Platypus", "Mouse"])])
    assert "it gives no root" in scattered
    assert "rooted as advised" not in scattered
