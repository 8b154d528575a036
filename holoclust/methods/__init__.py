"""From distances to a tree. Each method is one loop; start with `linkage.py`, then `neighbour_joining.py`."""
