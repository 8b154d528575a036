"""Quick twins of the plain algorithms, and the search through ties. A student can skip this folder.

Each twin gives the same answer as its plain version, ties included, and a test holds it to that.
"""
