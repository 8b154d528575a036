"""Labs that show single sites: as they mutate, and as the bootstrap draws them."""

import math
from collections import Counter
from functools import cache

import numpy as np

from ..build import build_tree
from ..core.alignment import NUCLEOTIDES, Alignment
from ..core.comparing import topology
from ..core.errors import counted
from ..datasets import load_alignment
from ..draw.grids import cell_marks, letter_marks
from ..draw.palette import series
from ..draw.scene import WIDTH, Box, Dot, Line, Mark, Point, Scene, Text, bar, heading
from ..draw.styles import Style, legend
from .controls import choice, slider, tick
from .lab import Frame, Lab, State

SHOWN = 20  # Sites.
MOST_CHANGES = 3  # Per site.


def mutating(*, seed: int = 3) -> Lab:
    """Let a sequence mutate, one random change at a time, and count how many changes can still be seen.

    The same `seed` gives the same history. Returns a Lab with the settings changes, which is per site, sites and
    curve. It gives differences and hits.

    >>> hc.labs.mutating().set(changes=0.05).differences
    1
    """
    plot = Box(520, 44, 300, 200)

    @cache
    def history(sites: int) -> tuple[np.ndarray, np.ndarray]:
        """The bases, and how often each site has been hit, after each twentieth of a change per site."""
        rng = np.random.default_rng(seed)
        bases, hits = [rng.integers(4, size=sites)], [np.zeros(sites, int)]
        for _ in range(MOST_CHANGES * SHOWN):
            bases.append(bases[-1].copy())
            hits.append(hits[-1].copy())
            for site in rng.integers(sites, size=sites // SHOWN):
                bases[-1][site] = (bases[-1][site] + rng.integers(1, 4)) % 4  # To any of the three others.
                hits[-1][site] += 1
        return np.array(bases), np.array(hits)

    def place(changes: float, share: float) -> Point:
        return plot.left + plot.width * changes / MOST_CHANGES, plot.bottom - plot.height * share

    def plot_marks(shares: np.ndarray, curve: bool) -> list[Mark]:
        path = [place(step / SHOWN, share) for step, share in enumerate(shares)]
        marks: list[Mark] = [
            heading("plot", Box(470, 6, 360, 20), "Share of sites that differ"),
            Line("axes", [place(0, 1), place(0, 0), place(MOST_CHANGES, 0)], 1.5, colour="soft"),
            Line("all seen", [place(0, 0), place(1, 1)], 1.5, dashed=True, colour="soft"),
            Text("all seen/text", place(1.06, 0.97), "if every change showed", 15, colour="soft"),
            Text("x", (plot.centre[0], plot.bottom + 38), "Changes per site that really happened", 15, "middle"),
        ]
        for x in range(MOST_CHANGES + 1):
            marks.append(Text(f"x/{x}", (place(x, 0)[0], plot.bottom + 15), str(x), 15, "middle"))
        for y in (0, 0.25, 0.5, 0.75, 1):
            marks.append(Text(f"y/{y}", (plot.left - 7, place(0, y)[1]), f"{y:g}", 15, "end"))
        if curve:
            expected = [place(x, 0.75 * (1 - math.exp(-4 * x / 3))) for x in np.linspace(0, MOST_CHANGES, 60)]
            marks.append(Line("curve", expected, 3, colour="good"))
            marks += legend("key", place(1.4, 0.12), {"the average": Style("good", 3)})
        return [*marks, Line("path", path, 2, colour="gained"), Dot("now", path[-1], 6, "gained", colour="paper")]

    def view(changes: float, sites: int, curve: bool) -> Frame:
        bases, hits = (table[: round(changes * SHOWN) + 1] for table in history(sites))
        differs, happened = bases[-1] != bases[0], int(hits[-1].sum())
        start, now = ("".join(NUCLEOTIDES[base] for base in row[:SHOWN]) for row in (bases[0], bases[-1]))
        counts = "".join(str(min(count, 9)) for count in hits[-1, :SHOWN])
        rows = {
            "At the start": (start, ["faint"] * SHOWN),
            "Now (blue: differs)": (now, ["gained" if flag else "faint" for flag in differs]),
            "Changes at each site (orange: some are hidden)": (
                counts,
                ["lost" if n > 1 else "faint" for n in hits[-1]],
            ),
        }
        marks: list[Mark] = []
        for k, (title, (letters, colours)) in enumerate(rows.items()):
            marks.append(Text(f"row/{k}", (10, 18 + 80 * k), title, 16, bold=True))
            marks += letter_marks(f"row/{k}", letters, Box(8, 32 + 80 * k, 432, 32), colours)
        if sites > SHOWN:
            marks.append(Text("more", (10, 250), f"These are the first {SHOWN} of {sites:,} sites.", 15, colour="soft"))
        marks += plot_marks((bases != bases[0]).mean(axis=1), curve)
        verdict = f"Changes that happened: {happened:,}. Sites that differ: {differs.sum():,} of {sites:,}."
        scene = Scene(WIDTH, 296, marks, f"Two sequences and a graph. {verdict}", folds=(455,))
        return Frame(scene, verdict, {"differences": int(differs.sum()), "hits": hits[-1]})

    state = {
        "changes": slider("Changes per site", 0, MOST_CHANGES, 0.1, 1 / SHOWN),
        "sites": choice("Sites", {"20": 20, "1,000": 1000}),
        "curve": tick("Show the average"),
    }
    return Lab(view, state)


FOUR_APES = {"Human": "Homo_sapiens", "Chimp": "Pan", "Gorilla": "Gorilla", "Orang": "Pongo"}
PARTNERS = ["Chimp", "Gorilla", "Orang", "a tie"]
MOST_REPLICATES = 200


def _some_ape_sites() -> Alignment:
    """A run of twenty of the sites at which four apes are not all alike."""
    apes = load_alignment("apes")
    four = Alignment({name: apes[label] for name, label in FOUR_APES.items()})
    (varying,) = np.nonzero((four.codes != four.codes[0]).any(axis=0))
    return four.with_sites(varying[5 : 5 + SHOWN])


def _partner_of_human(alignment: Alignment) -> str:
    for split in topology(build_tree(alignment.distances("raw"))):
        (pair,) = (side for side in split.sides if "Human" in side)
        return min(pair - {"Human"})
    return "a tie"


def resampling(*, seed: int = 0) -> Lab:
    """Draw bootstrap replicates of twenty sites of four apes, one at a time.

    The same `seed` gives the same ones. Returns a Lab with the setting replicates. It gives alignment, drawn, the
    sites of the latest replicate, and tally, which counts each partner that NJ has given the human.

    >>> hc.labs.resampling().set(replicates=10).tally.total()
    10
    """
    alignment = _some_ape_sites()
    draws = np.sort(np.random.default_rng(seed).integers(SHOWN, size=(MOST_REPLICATES, SHOWN)))
    partner_in = cache(lambda number: _partner_of_human(alignment.with_sites(draws[number])))

    def colour_of(site: int) -> str:
        """That of the partner which the site favours: two apes share one letter, and the other two another."""
        human, *others = (alignment[name][site] for name in FOUR_APES)
        return series(others.index(human)) if sorted(Counter([human, *others]).values()) == [2, 2] else "faint"

    def block(key: str, title: str, sites: np.ndarray, top: float) -> list[Mark]:
        marks: list[Mark] = [heading(key, Box(10, top, 500, 20), title)]
        columns = Box(70, top + 26, 480, 20).columns(SHOWN, gap=0)
        for k, (site, cell) in enumerate(zip(sites, columns)):
            marks.append(Text(f"{key}/site/{k}", cell.centre, str(site + 1), 14, "middle", colour="soft"))
        for row, name in enumerate(FOUR_APES):
            box = Box(70, top + 46 + 25 * row, 480, 25)
            marks.append(Text(f"{key}/{name}/name", (64, box.centre[1]), name, 15, "end"))
            marks += letter_marks(f"{key}/{name}", alignment.with_sites(sites)[name], box, list(map(colour_of, sites)))
        return marks

    def view(replicates: int) -> Frame:
        drawn, partner = draws[replicates - 1], partner_in(replicates - 1)
        tally = Counter(map(partner_in, range(replicates)))
        marks = block("real", "The real sites", np.arange(SHOWN), 4)
        marks += block("drawn", f"Replicate {replicates}: the sites that were drawn", drawn, 160)
        marks.append(heading("tally", Box(580, 4, 255, 20), "NJ pairs the human with"))
        for k, name in enumerate(PARTNERS):
            y, share = 46 + 52 * k, tally[name] / replicates
            words = f"{name}: {tally[name]} of {replicates}, or {share:.0%}"
            marks.append(Text(f"tally/{name}", (580, y), words, 16, bold=name == partner))
            marks.append(bar(f"tally/{name}/full", Box(580, y + 12, 240, 18), "wash", 1))
            marks.append(bar(f"tally/{name}/bar", Box(580, y + 12, 240 * share, 18), series(k) if k < 3 else "soft"))
        marks += cell_marks("more", Box(580, 262, 240, 44), "Draw one more", "gained", press="more", tooltip="Draw")
        outcome = "finds a tie" if partner == "a tie" else f"pairs the human with the {partner.lower()}"
        verdict = f"Replicate {replicates} left out {counted(SHOWN - len(set(drawn)), 'site')}. On it, NJ {outcome}."
        scene = Scene(WIDTH, 312, marks, f"Two alignments and a tally. {verdict}", folds=(565,))
        return Frame(scene, verdict, {"alignment": alignment, "drawn": drawn, "tally": tally})

    def one_more(state: State, _: str) -> State:
        return {"replicates": state["replicates"] % MOST_REPLICATES + 1}

    return Lab(view, {"replicates": slider("Replicates", 1, MOST_REPLICATES, 1)}, on_press=one_more)
