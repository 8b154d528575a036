"""NEXUS files. Whatever changes the data is honoured, or refused by name. Other blocks are passed over.

The libraries that read NEXUS ignore excluded sites, or stumble on blocks that they do not need, so we read it here.
"""
