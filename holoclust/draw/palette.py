"""One palette for every picture. Pictures are written in the light colours; a lab restyles them in the dark."""

#: name: (on light, on dark). Lost and gained are safe for colour-blind readers, and differ in line style too.
COLOURS = {
    "ink": ("#1f2328", "#e8e8e8"),
    "soft": ("#5d6675", "#a6aeba"),
    "faint": ("#cdd2da", "#474d57"),
    "wash": ("#f2f4f7", "#202329"),
    "paper": ("#ffffff", "#111111"),
    "lost": ("#c8480b", "#ff8f52"),
    "gained": ("#0069b4", "#5ab4ff"),
    "outgroup": ("#8a3ab0", "#d39cf2"),
    "moved": ("#b3125c", "#ff8fc0"),
    "good": ("#00795a", "#45d1a6"),
    "series0": ("#0e8f7e", "#3cc9b6"),
    "series1": ("#c28a00", "#e8bd3a"),
    "series2": ("#cc4f7f", "#f285ae"),
    "series3": ("#4a5fc9", "#8fa0f5"),
    "series4": ("#6c9419", "#a3cc4d"),
    "series5": ("#94593a", "#cf9a7c"),
    "series6": ("#2b9bcc", "#79cdf0"),
    "series7": ("#e0662a", "#f5a06e"),
    "series8": ("#8f5fd0", "#bd9bf0"),
    "series9": ("#25506b", "#9db8c9"),
    "series10": ("#a31f34", "#f0707f"),
    "series11": ("#5c5a12", "#d6d38a"),
}
SERIES = 12


def series(number: int) -> str:
    """The colour of the n-th cluster, split or region."""
    return f"series{number % SERIES}"


def hex_of(colour: str | None) -> str:
    return COLOURS[colour][0] if colour else "none"
