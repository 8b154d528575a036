import csv
import json
import re

import numpy as np
import pytest
import toytree
from commonnexus import Nexus
from hypothesis import given
from hypothesis import strategies as st
from oracles import same_weights

import holoclust as hc
from holoclust.cli import main

pytestmark = pytest.mark.filterwarnings("ignore:ape, toytree")

AWKWARD = [
    "=1+1",
    "'=x",
    "-a",
    "@b",
    "NA",
    "007",
    "1",
    "2",
    "a b",
    "a_b",
    "it's",
    'say "hi"',
    "x,y",
    "x;y",
    "[c]",
    "(d)",
    "#e",
    "é字",
]
NAMES = st.sampled_from(AWKWARD) | st.from_regex(r"[A-Za-z][A-Za-z0-9_.|]{0,14}", fullmatch=True)


@st.composite
def matrices(draw):
    labels = draw(st.lists(NAMES, min_size=2, max_size=6, unique=True))
    count = len(labels) * (len(labels) - 1) // 2
    values = st.floats(1e-9, 1e9) | st.integers(0, 3)
    return hc.Distances(draw(st.lists(values, min_size=count, max_size=count)), labels)


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".phy", ".nex"])
@given(d=matrices())
def test_distances_survive_a_round_trip(tmp_path_factory, ending, d):
    path = tmp_path_factory.getbasetemp() / f"round{ending}"
    hc.write(d, path)
    assert hc.read_distances(path) == d


def test_no_cell_is_a_formula(tmp_path):
    hc.write(hc.Distances([1] * 6, AWKWARD[:4]), tmp_path / "d.csv")
    cells = [cell for row in csv.reader((tmp_path / "d.csv").read_text().splitlines()) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_trees_and_alignments_survive_a_round_trip(tmp_path):
    tree = hc.Tree(tuple(AWKWARD), hc.outgroups.random_tree(len(AWKWARD)).edges, rooted=False)
    for name in ("t.nwk", "t.nex"):
        hc.write(tree, tmp_path / name)
        assert hc.read_tree(tmp_path / name).newick() == tree.newick()
    assert hc.Tree.from_toytree(tree.to_toytree()).newick() == tree.newick()
    assert hc.robinson_foulds(toytree.tree("((a,b),(c,d));"), hc.Tree.from_newick("((a,c),b,d);")) == 2
    hc.write(hc.Alignment(dict.fromkeys(AWKWARD, "ACGT")), tmp_path / "a.fasta")
    assert list(hc.read_alignment(tmp_path / "a.fasta").labels) == AWKWARD


def test_commonnexus_reads_our_splits_and_distances(tmp_path):
    d = hc.Distances(hc.datasets.load("yeasts").values, AWKWARD[-8:])
    splits = hc.split_decomposition(d)
    hc.write(splits, tmp_path / "s.nex")
    hc.write(d, tmp_path / "d.nex")
    nexus = Nexus.from_file(tmp_path / "s.nex")
    assert tuple(nexus.TAXA.TAXLABELS.labels.values()) == tuple(name.replace(" ", "_") for name in d.labels)
    rows = [row.split() for row in re.findall(r"\]\t(.*),", (tmp_path / "s.nex").read_text())]
    assert f"nsplits={len(rows)};" in str(nexus.blocks["SPLITS"][0])
    found = hc.SplitSystem(d.labels, {tuple(d.labels[int(k) - 1] for k in row[1:]): float(row[0]) for row in rows})
    assert same_weights(found, splits, 0)
    theirs = Nexus.from_file(tmp_path / "d.nex").DISTANCES.get_matrix()
    assert np.array_equal([[float(theirs[a][b]) for b in d.labels] for a in d.labels], d.values)


def test_an_unknown_ending_writes_nothing(tmp_path):
    with pytest.raises(hc.InputError, match="End the name with .csv or"):
        hc.write(hc.datasets.load("box"), tmp_path / "d.xyz")
    assert not list(tmp_path.iterdir())


@pytest.fixture
def fasta(tmp_path):
    hc.write(hc.datasets.load_alignment("rodents"), tmp_path / "rodents.fasta")
    return str(tmp_path / "rodents.fasta")


def test_check_prints_a_verdict_json_and_a_page(fasta, tmp_path, capsys):
    assert main(["check", fasta, "--outgroup", "Platypus", "--method", "UPGMA"]) == 0
    assert "under UPGMA unchanged" in capsys.readouterr().out
    page = tmp_path / "report.html"
    assert main(["check", fasta, "--outgroup", "Platypus", "--json", "--bootstrap", "50", "--html", str(page)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["changed"], result["tied"], len(result["lost"])) == (True, False, 2)
    assert result["gained"][0][0] == ["Dormouse", "Squirrel"] and result["bootstrap"]["replicates"] == 50
    text = page.read_text(encoding="utf-8")
    assert all(
        part in text for part in (hc.__version__, "JC69", "50 replicates", "&gt;Platypus", "What can I publish?")
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--outgroup", "platipus"], "Did you mean 'Platypus'"),
        (["--outgroup", "Platypus", "--model", "GTR"], "no model 'GTR'"),
        (["--outgroup", "Platypus", "--bootstrap", "-5"], "whole number"),
        (["--outgroup", "Platypus", "--html", "no/such/folder.html"], "No such file"),
        (["--outgroup", "Platypus", "--html", "rodents.fasta"], "end its name with .html"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(fasta, capsys, arguments, message):
    assert main(["check", fasta, *arguments]) == 2
    out, error = capsys.readouterr()
    assert not out and message in error and error.count("\n") == 1


def test_names_are_quoted_only_where_the_syntax_needs_it(tmp_path):
    text = "(Homo_sapiens:1,PF13/25|a-b:1,(c.d:1,é:1)95/100:1);"
    for tree in (hc.Tree.from_newick(text), hc.Tree.from_newick(f"[&R] {text}")):
        hc.write(tree, tmp_path / "t.nwk")
        assert (tmp_path / "t.nwk").read_text(encoding="utf-8").startswith(text[:-1])
        assert hc.read_tree(tmp_path / "t.nwk") == tree
        assert set(toytree.tree(str(tmp_path / "t.nwk")).get_tip_labels()) == set(tree.labels)


def test_names_with_spaces_bring_a_warning_whose_remedy_works(tmp_path):
    monkeys = hc.datasets.load("monkeys")
    with pytest.warns(UserWarning, match="'Squir Monk'.*plain_names=True"):
        hc.write(monkeys, tmp_path / "spaced.phy")
    hc.write(monkeys, tmp_path / "plain.phy", plain_names=True)
    assert {len(line.split()) for line in (tmp_path / "plain.phy").read_text().splitlines()[1:]} == {12}
    hc.write(hc.buneman_splits(monkeys), tmp_path / "splits.nex")
    assert "\nSquir_Monk\n" in (tmp_path / "splits.nex").read_text()


def test_a_file_that_holds_other_data_is_never_replaced(tmp_path):
    rodents = hc.datasets.load("rodents")
    tree, alignment = hc.build_tree(rodents), "begin data; dimensions ntax=2 nchar=1; matrix a A b C; end;"
    theirs = {
        "alignment.nex": (tree, f"#NEXUS {alignment}"),
        "both.nex": (tree, f"#NEXUS {alignment} begin trees; tree t = (a,b); end;"),
        "matrix.nex": (hc.buneman_splits(rodents), "#NEXUS begin distances; dimensions ntax=1; matrix a 0; end;"),
        "alignment.phy": (rodents, "2 4\na ACGT\nb ACGA\n"),
        "sample.tre": (tree, "(a,b,c);\n(a,c,b);\n"),
        "notes.csv": (rodents, "site,weather\nmarsh,wet\n"),
        "distances.csv": (rodents, ",Mouse,Newt\nMouse,0,1\nNewt,1,0\n"),
        "mammals.fasta": (hc.datasets.load_alignment("apes"), ">Newt\nAC\nGT\n"),
    }
    for name, (thing, text) in theirs.items():
        (tmp_path / name).write_text(text)
        with pytest.raises(hc.InputError, match=f"{name} holds other data"):
            hc.write(thing, tmp_path / name)
        assert (tmp_path / name).read_text() == text


def test_a_result_may_be_written_again(tmp_path):
    for d in (hc.datasets.load("rodents"), hc.datasets.load("apes")):
        things = {"d.csv": d, "d.nex": d, "t.nex": hc.build_tree(d), "s.nex": hc.buneman_splits(d)}
        for name, thing in things.items():
            hc.write(thing, tmp_path / name)
    assert all("Pongo" in (tmp_path / name).read_text() for name in things)
