"""The course in a browser, with no server behind it."""
