"""The parts of Dress's paper that no lesson needs. They are here so that every statement in it can be tried."""
