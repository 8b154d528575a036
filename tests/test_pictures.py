"""The lessons' still pictures, read back from their text."""

import pytest
from outputs import assert_legible

import holoclust as hc
from holoclust import pictures
from holoclust.draw.scene import Text

RODENTS = hc.datasets.load("rodents")


def texts(scene):
    return {mark.key: mark.text for mark in scene.marks if isinstance(mark, Text)}


def test_every_kind_is_legible_on_real_data():
    report, alignment = hc.check_outgroup(RODENTS, "Platypus"), hc.datasets.load_alignment("rodents")
    for scene in [
        pictures.side_by_side({"One": report.before, "Other": report.after.without("Platypus")}, changes=True),
        pictures.side_by_side({"One": report.after.root_on("Platypus"), "Other": hc.neighbor_net(RODENTS)}),
        pictures.letters(alignment.with_sites(range(24))),
        pictures.table(RODENTS),
        pictures.queue(RODENTS, "Platypus"),
        pictures.tilt(report),
        pictures.memberships(hc.weak_clusters(RODENTS.without("Platypus"))),
    ]:
        assert_legible(scene)


def test_an_outgroup_that_fits_the_tree_has_no_tilt():
    d = hc.Tree.from_newick("((A:1,B:7):2,(C:2,O:20):1,(D:3,E:4):3);").distances()
    shown = texts(pictures.tilt(hc.check_outgroup(d, "O")))
    assert all(float(shown[f"{x}/expected"]) == float(shown[f"{x}/measured"]) == d[x, "O"] for x in "ABCDE")


@pytest.mark.parametrize("thing", [RODENTS, hc.datasets.load_alignment("rodents"), hc.build_tree(RODENTS)])
def test_without_leaves_out_just_the_taxa_named(thing):
    assert set(thing.without("Mouse").labels) == set(thing.labels) - {"Mouse"}
    assert set(thing.without(["Mouse", "Pika"]).labels) == set(thing.labels) - {"Mouse", "Pika"}
    with pytest.raises(hc.InputError, match="Mouse"):
        thing.without("Muose")
