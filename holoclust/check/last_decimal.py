"""Does the answer hang on the last decimal of the distances?

An edge of about one unit in the last place may be real, such as a single SNP, or may be made by rounding.
The numbers cannot say which, so we look at the answer both ways.
"""

from ..core.splits import Split
from ..core.validation import last_decimal, last_digit
from .experiment import Experiment


def lost_by_last_decimal(run: Experiment) -> list[frozenset[Split]]:
    """The different sets of lost splits that the two views and the check itself give, or nothing if they agree."""
    lost = run.splits_before - run.splits_after
    d = run.together
    if run.given_tolerance is not None or not run.method.measures or not (lost or d.rounding):
        return []
    place = d.rounding or last_decimal(d.values, fewest=2) or last_digit(d.values)
    if not place:
        return []

    exactly = run.method.edge_tolerance(run.tolerance, d.diameter)
    present_after = run.ingroup_splits(run.after, exactly)
    if_exact = run.ingroup_splits(run.before, exactly) - present_after
    # Four rounded distances go into an edge, so rounding alone can make one of up to two units.
    if_rounded = run.ingroup_splits(run.before, exactly + 2 * place) - present_after
    views = list({lost, if_exact, if_rounded})
    return views if len(views) > 1 else []
