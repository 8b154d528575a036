import math
from itertools import pairwise

import pytest

import holoclust as hc


def test_models_follow_their_formulas_with_pairwise_deletion(rng):
    base = rng.choice(list("ACGT"), 300)
    rows = {k: "".join(c if rng.random() < 0.8 else rng.choice(list("ACGT-NR?")) for c in base) for k in "PQR"}
    alignment = hc.Alignment(rows)
    sites = [(x, y) for x, y in zip(rows["P"], rows["R"]) if x in "ACGT" and y in "ACGT"]
    p = sum(x != y for x, y in sites) / len(sites)
    q = sum((x in "AG") != (y in "AG") for x, y in sites) / len(sites)
    expected = {
        "raw": p,
        None: -0.75 * math.log(1 - 4 * p / 3),
        "k80": -0.5 * math.log(1 - 2 * (p - q) - q) - 0.25 * math.log(1 - 2 * q),
        "poisson": -math.log(1 - p),
    }
    for model, value in expected.items():
        assert alignment.distances(model)["P", "R"] == pytest.approx(value)


def test_rna_and_lower_case_are_dna():
    assert hc.Alignment({"P": "acgu", "Q": "ACGT"}).distances()["P", "Q"] == 0


def test_protein_gets_its_own_model_and_refuses_the_others():
    protein = hc.Alignment({"P": "MKVLAAGEFX", "Q": "MKILAAGEF-"})
    assert protein.distances()["P", "Q"] == pytest.approx(-math.log(8 / 9))
    with pytest.raises(hc.InputError, match="JC69 is a model of nucleotides"):
        protein.distances("JC69")


@pytest.mark.parametrize(
    ("rows", "culprit"),
    [
        ({"P": "AAAAAAAA", "Q": "CCCCCCCA"}, "saturated.*P with Q.*raw.*nearer outgroup"),
        ({"P": "AAAA", "Q": "CCCA"}, "saturated"),
        ({"P": "ACGT----", "Q": "----ACGT"}, "no site in common: P with Q.*nearer outgroup"),
        ({"P": "ACGT", "Q": "ACGT", "R": "ACG"}, "not aligned: R has 3"),
        ({"P": "AC1T"}, "P has '1' at site 3"),
        ({}, "empty"),
    ],
)
def test_refusals(rows, culprit):
    with pytest.raises(hc.InputError, match=culprit):
        hc.Alignment(rows).distances()


def test_every_data_set_loads_and_says_where_it_is_from():
    for name in hc.datasets.names():
        assert len(hc.datasets.load(name)) >= 4
        assert "Source" in hc.datasets.describe(name) or "Made up" in hc.datasets.describe(name)
    assert hc.datasets.load_alignment("mammals").sites == 3179
    # From PHYLIP's dnadist.
    assert hc.datasets.load("monkeys")["Jpn Macaq", "Rhesus Mac"] == pytest.approx(0.101381, abs=1e-6)


def test_models_agree_with_scikit_bio():
    from skbio import DNA
    from skbio.sequence import distance

    primates = hc.datasets.load_alignment("primates")  # It has gaps.
    for model, theirs in (("TN93", distance.tn93), ("paralinear", distance.paralin), ("K80", distance.k2p)):
        ours = primates.distances(model)
        for a, b in pairwise(primates.labels):
            shared = [(x, y) for x, y in zip(primates[a], primates[b]) if x in "ACGT" and y in "ACGT"]
            assert ours[a, b] == pytest.approx(theirs(*(DNA("".join(row)) for row in zip(*shared))))


def test_gamma_rates_agree_with_ape():
    """From ape 5.7's dist.dna on these two sequences alone, with gamma = 0.5."""
    primates = hc.datasets.load_alignment("primates")
    for model, value in {"JC": 0.704474617576, "K2P": 0.74130701333, "TN93": 0.86807299066}.items():
        assert primates.distances(model, gamma=0.5)["Homo_sapiens", "Lemur_catta"] == pytest.approx(value)


@pytest.mark.parametrize("model", ["p", "JC69", "K80", "TN93", "LogDet"])
def test_an_outgroup_never_alters_an_ingroup_distance(model):
    rodents = hc.datasets.load_alignment("rodents")
    ingroup = rodents.labels[:-1]
    assert rodents.distances(model).restrict(ingroup) == rodents.restrict(ingroup).distances(model)


def test_characters_have_raw_distances_and_a_polymorphism_is_missing():
    characters = hc.Alignment({"P": "0012{01}1", "Q": "01101?"})
    assert characters.kind == "character" and characters.distances()["P", "Q"] == 2 / 4
    with pytest.raises(hc.InputError, match="nucleotides, but this is discrete characters"):
        characters.distances("K80")


def test_variable_sites_alone_are_not_corrected():
    assert hc.Alignment({"P": "AAAA", "Q": "CCCA", "R": "CCAC"}).distances()["P", "Q"] == 0.75
