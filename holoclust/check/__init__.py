"""The question on real data: did my outgroup change my ingroup? Start with `outgroup.py`."""

from .advice import advice, steady_splits
from .many import check_many
from .outgroup import check_outgroup, compare_trees
from .report import Report
from .scan import scan_outgroups

__all__ = ["Report", "advice", "check_many", "check_outgroup", "compare_trees", "scan_outgroups", "steady_splits"]
