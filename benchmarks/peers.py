"""holoclust beside other libraries. Each benchmark checks that the answers agree."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import skbio
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform
from timing import euclidean, timed, tree_like, versus

import holoclust as hc

APE = """
library(ape)
a <- read.dna(commandArgs(TRUE)[1], "fasta"); set.seed(1)
seconds <- system.time(trees <- lapply(1:1000, function(i) {
    d <- as.matrix(dist.dna(a[, sample(ncol(a), replace = TRUE)], "JC69", pairwise.deletion = TRUE))
    list(nj(d[1:8, 1:8]), nj(d))
}))[["elapsed"]]
cat(seconds, mean(sapply(trees, function(t) dist.topo(t[[1]], unroot(drop.tip(t[[2]], "Platypus"))) > 0)))
"""


def their_nj(values, labels):
    return skbio.tree.nj(skbio.DistanceMatrix(values, labels, validate=False), neg_as_zero=False)


def check_many():
    points = np.random.default_rng(0).random((10_000, 9, 3))
    stack, labels = np.linalg.norm(points[:, :, None] - points[:, None], axis=3), list("ABCDEFGHO")
    ours, changed = timed(lambda: hc.check_many(stack, [8]), 7)
    # The peer is timed for its trees alone, and not for comparing them.
    theirs, trees = timed(lambda: [(their_nj(d[:8, :8].copy(), labels[:8]), their_nj(d, labels)) for d in stack])
    assert changed.tolist() == [alone.compare_rfd(both, rooted=False) > 0 for alone, both in trees]
    yield versus("`check_many`, NJ, 10,000 matrices of 9 taxa", ours, "scikit-bio's `nj`, twice per matrix", theirs)


def large_nj():
    for name, d in (("tree-like", tree_like(2000)), ("Euclidean", euclidean(2000))):
        ours, tree = timed(lambda d=d: hc.build_tree(d))
        values = d.values.copy()
        theirs, other = timed(lambda d=d, values=values: their_nj(values, d.labels))
        assert np.allclose(tree.path_lengths(), other.cophenet().filter(d.labels).data)
        yield versus(f"NJ, 2,000 taxa, {name}", ours, "scikit-bio's `nj`", theirs)


def large_upgma():
    for name, d in (("tree-like", tree_like(2000)), ("Euclidean", euclidean(2000))):
        condensed = squareform(d.values)
        ours, tree = timed(lambda d=d: hc.build_tree(d, "upgma"), 7)
        theirs, joins = timed(lambda condensed=condensed: hierarchy.linkage(condensed, "average"), 7)
        assert np.allclose(squareform(tree.path_lengths()), hierarchy.cophenet(joins))
        yield versus(f"UPGMA, 2,000 taxa, {name}", ours, "SciPy's `linkage`", theirs)


def bootstrap():
    rodents, work = hc.datasets.load_alignment("rodents"), "1,000 bootstrap replicates, 9 taxa by 3,179 sites"
    if not shutil.which("Rscript") or subprocess.run(["Rscript", "-e", "library(ape)"], capture_output=True).returncode:
        yield f"| {work} | skipped | needs R and ape | | |"
        return
    ours, report = timed(lambda: hc.check_outgroup(rodents, "Platypus", bootstrap=1000), 7)
    with tempfile.TemporaryDirectory() as folder:
        hc.write(rodents, path := Path(folder) / "rodents.fasta")
        theirs, share = map(float, subprocess.check_output(["Rscript", "-e", APE, path]).split())
    assert abs(share - report.bootstrap.changed_share) < 0.07  # Three standard errors; the random draws differ.
    yield versus(work, ours, "ape's `dist.dna` and `nj` in a loop", theirs)


def reading():
    d = euclidean(2000)
    with tempfile.TemporaryDirectory() as folder:
        for digits, matrix in (("six decimals", hc.Distances(d.values.round(6), d.labels)), ("all digits", d)):
            hc.write(matrix, path := Path(folder) / "distances.csv")
            ours, read = timed(lambda path=path: hc.read_distances(path))
            theirs, values = timed(
                lambda path=path: np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(1, 2001))
            )
            assert np.array_equal(read.values, values)
            yield versus(f"Reading a CSV of 2,000 taxa, {digits}", ours, "`numpy.loadtxt`", theirs)


def imports():
    def seconds(module):
        script = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
        return float(np.median([float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(7)]))

    yield versus("`import holoclust`", seconds("holoclust"), "`import toytree`", seconds("toytree"))
