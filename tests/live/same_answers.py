"""Run both here and in the browser, where NumPy's own integers have 32 bits. The two must print the same."""

import numpy as np

import holoclust as hc

for taxa in (12, 40, 100):
    tree = hc.outgroups.random_tree(taxa, shortest=0.001, longest=0.03, seed=taxa)
    alignment, outgroup = hc.outgroups.evolve(tree, 400, seed=1), tree.labels[-1]
    for method in ("nj", "upgma"):
        report = hc.check_outgroup(alignment, outgroup, method, bootstrap=20)
        print(report, report.lost, report.gained, [report.support(split) for split in report.kept], sep="\n")

    stack = np.array([hc.outgroups.noisy(tree.distances(), 0.002, seed=seed).values for seed in range(12)])
    print(hc.check_many(stack, [taxa - 1], "nj"))
    d = hc.Distances(stack[0])
    print(sorted(hc.buneman_splits(d).inner()), len(hc.strong_clusters(d)), len(hc.weak_clusters(d)))
    print(hc.check_survival(d, d.labels[-1], "split_decomposition"), len(hc.neighbor_net(d)))
