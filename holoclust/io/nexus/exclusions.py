"""The sites and taxa that a NEXUS file says to leave out, in the standard's words or in a program's own."""

import re
from collections.abc import Sequence

from ...core.errors import InputError
from .blocks import QUOTED, Block, name_key, refusal, unquoted

SET_BLOCKS = ("sets", "assumptions", "paup", "mrbayes")
_TOKEN = re.compile(rf"{QUOTED}|[-\\]|[^\s\-\\,]+")
_DEFINITION = re.compile(rf"\s*(\*?)\s*({QUOTED}|[^\s=(]*)\s*(\([^=)]*(?:=[^)]*)?\))?\s*=(.*)", re.DOTALL)
REMEDY = "Remove that command, or export only the data that you want."


class _Lists:
    """Reads lists such as "1-20 third 31-.\\3", whose names stand for sets that the file defines."""

    def __init__(self, blocks: list[Block], set_command: str, size: int, names: Sequence[str] = ()) -> None:
        self.size = size
        self.known = {"all": set(range(size))} | {name_key(name): {k} for k, name in enumerate(names)}
        bodies = [body for block in blocks if block.name in SET_BLOCKS for body in block.bodies(set_command)]
        # A set is read only when it is used, so one that is not cannot get in the way.
        self.unread = {name_key(unquoted(found[2])): found for found in map(_DEFINITION.match, bodies) if found}

    def defined(self, definition: re.Match[str], command: str) -> set[int]:
        if "vector" in (definition[3] or "").lower():
            return {k for k, digit in enumerate("".join(definition[4].split())) if digit == "1"}
        return self.members(definition[4], command)

    def members(self, text: str, command: str) -> set[int]:
        found: set[int] = set()
        if name_key(unquoted(text.strip())) in self.known:  # One name, which may hold a hyphen.
            return self.known[name_key(unquoted(text.strip()))]
        tokens = _TOKEN.findall(text)[::-1]
        while tokens:
            start = self._item(tokens.pop(), command)
            if len(tokens) > 1 and tokens[-1] == "-" and len(start) == 1:
                tokens.pop()
                end, step = self._item(tokens.pop(), command), 1
                if len(tokens) > 1 and tokens[-1] == "\\" and tokens[-2].isdecimal():
                    tokens.pop()
                    step = max(int(tokens.pop()), 1)
                start = set(range(min(start), max(end, default=-1) + 1, step))
            found |= start
        return found

    def _item(self, token: str, command: str) -> set[int]:
        key = name_key(unquoted(token))
        if key in self.unread:  # Taken out first, so that a set that names itself is refused.
            self.known[key] = self.defined(self.unread.pop(key), command)
        if key in self.known:
            return self.known[key]
        if token == ".":
            return {self.size - 1}
        if not token.isdecimal():
            raise refusal(f"{command.upper()} {token}, which it cannot look up", REMEDY)
        if not 1 <= int(token) <= self.size:
            raise InputError(f"{command.upper()} names number {token}, but there are only {self.size}. Correct it.")
        return {int(token) - 1}


def excluded_sites(blocks: list[Block], sites: int) -> set[int]:
    lists = _Lists(blocks, "charset", sites)
    eliminated: set[int] = set()
    excluded: set[int] = set()
    for block in blocks:
        _refuse_other_changes(block)
        for name, body in block.commands:
            if (block.name, name) in (("data", "eliminate"), ("characters", "eliminate")):
                eliminated |= lists.members(body, name)
            elif block.name in SET_BLOCKS and name == "exset":
                definition = _DEFINITION.match(body)
                if definition and definition[1]:  # Only a set with a star is in force.
                    excluded = set(lists.defined(definition, name))
            elif (block.name, name) in (("mrbayes", "exclude"), ("paup", "exclude"), ("st_assumptions", "exchar")):
                excluded |= lists.members(body.lstrip("= "), name)
            elif block.name in ("mrbayes", "paup") and name == "include":
                excluded -= lists.members(body, name)
    return eliminated | excluded


def kept_taxa(blocks: list[Block], labels: Sequence[str], declared: Sequence[str]) -> list[str]:
    """The `labels` of a matrix that are not deleted. A taxon's number is its place among those `declared`."""
    numbered = declared or labels
    lists = _Lists(blocks, "taxset", len(numbered), numbered)
    excluded: set[int] = set()
    for block in blocks:
        for name, body in block.commands:
            if (block.name, name) in (("mrbayes", "delete"), ("paup", "delete"), ("st_assumptions", "extaxa")):
                excluded |= lists.members(body.lstrip("= "), name)
            elif block.name in ("mrbayes", "paup") and name in ("restore", "undelete"):
                excluded -= lists.members(body, name)
    gone = {name_key(numbered[k]) for k in excluded}
    return [label for label in labels if name_key(label) not in gone]


def _refuse_other_changes(block: Block) -> None:
    if block.name in ("data", "characters", "assumptions", "paup"):
        if "newstate" in (block.settings("options").get("gapmode"), block.settings("pset").get("gapmode")):
            raise refusal("GAPMODE=NEWSTATE", "Gaps always count as missing here. Remove that option to go on.")
        weightings = [body for body in block.bodies("wtset") if body.lstrip().startswith("*")]
        if any(set(re.findall(r"([\d.]+)\s*:", body)) != {"1"} for body in weightings):
            raise refusal("a WTSET that weights sites", "Every site counts once here. Remove the WTSET to go on.")
    if block.name == "st_assumptions":
        for body in block.bodies("exclude"):
            if filters := re.sub(r"\bno\s+\w+", "", body, flags=re.IGNORECASE).strip():
                raise refusal(f"SplitsTree's EXCLUDE {filters}", REMEDY)
