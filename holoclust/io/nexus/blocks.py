"""A NEXUS file is blocks, a block is commands, and a command is words up to a semicolon."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...core.errors import InputError, listed

QUOTED = r"'(?:[^']|'')*+'"
WORD = re.compile(rf"{QUOTED}|[^\s']\S*")
_SETTING = re.compile(rf"""([^\s=]+)(?:\s*=\s*({QUOTED}|"[^"]*"|\([^)]*\)|\S+))?""")


class Command(NamedTuple):
    name: str
    #: What follows the name, without comments, except in a tree.
    body: str


class Block(NamedTuple):
    name: str
    commands: list[Command]

    def bodies(self, command: str) -> list[str]:
        return [body for name, body in self.commands if name == command]

    def settings(self, command: str) -> dict[str, str]:
        """The options of a command such as FORMAT, in lower case. A bare word is "yes", and NOword is "no"."""
        text = re.sub(r"(?<![=\s])\s+no\s+|^\s*no\s+", " no", " ".join(self.bodies(command)), flags=re.IGNORECASE)
        found = {}
        for key, value in _SETTING.findall(text.lower()):
            if not value and key.startswith("no"):
                key, value = key[2:], "no"
            value = unquoted(value).strip('"') or "yes"
            found[key] = {"false": "no", "true": "yes"}.get(value, value)
        return found

    def dimension(self, what: str) -> int | None:
        """NTAX or NCHAR, if the block gives it."""
        value = self.settings("dimensions").get(what)
        if value is not None and not re.fullmatch(r"[0-9]{1,12}", value):
            raise InputError(f"{what.upper()} must be a whole number, not {value!r}. Correct DIMENSIONS.")
        return None if value is None else int(value)

    def matrix(self) -> str:
        if len(matrices := self.bodies("matrix")) != 1:
            raise InputError(
                f"The {self.name.upper()} block needs one MATRIX that ends with a semicolon. Is the file complete?"
            )
        return matrices[0]


def unquoted(word: str) -> str:
    return word[1:-1].replace("''", "'") if re.fullmatch(QUOTED, word) else word


def words(text: str) -> list[str]:
    return [unquoted(word) for word in WORD.findall(text)]


def name_key(name: str) -> str:
    """NEXUS takes an underscore for a space, and ignores case."""
    return name.replace("_", " ").casefold()


def refusal(what: str, remedy: str) -> InputError:
    return InputError(f"holoclust does not read NEXUS files with {what}. {remedy}")


def only_block(blocks: list[Block], *names: str) -> Block:
    found = [block for block in blocks if block.name in names]
    if len(found) > 1:
        raise InputError(f"There are {len(found)} {found[0].name.upper()} blocks. Keep the one that you mean.")
    return found[0]


def declared_taxa(blocks: list[Block], block: Block) -> list[str]:
    """The block's own TAXLABELS, or those of the TAXA block that it links to, or of the last one before it."""
    earlier = [other for other in blocks[: blocks.index(block)] if other.name == "taxa"]
    link = name_key(block.settings("link").get("taxa", ""))
    linked = [other for other in earlier if link in map(name_key, words(" ".join(other.bodies("title"))))]
    lists = [body for source in [*(linked or earlier), block] for body in source.bodies("taxlabels")]
    return words(lists[-1]) if lists else []


def matched_names(labels: list[str], declared: list[str]) -> list[str]:
    """The names of a matrix's rows, which may be left out or given by number, and must be among those declared."""
    numbered = labels == [str(k + 1) for k in range(len(declared))] and not set(labels) & set(declared)
    if not labels or numbered:
        return declared
    known = set(map(name_key, declared or labels))
    if not known.issuperset(map(name_key, labels)):
        odd = sorted(known.symmetric_difference(map(name_key, labels)))
        raise InputError(f"TAXLABELS and MATRIX disagree on {listed(map(repr, odd))}. Use the same names in both.")
    return labels


def read_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    inside = False
    for command in _commands(text, start=text.index("#") + len("#nexus")):
        if command.name == "begin":
            blocks.append(Block(unquoted(command.body.strip()).lower(), []))
            inside = True
        elif command.name in ("end", "endblock"):
            inside = False
        elif inside:
            blocks[-1].commands.append(command)
    return blocks


def _commands(text: str, start: int) -> Iterator[Command]:
    """A semicolon ends a command, unless it stands in a comment or in quotes."""
    pieces: list[str] = []
    position = start
    upcoming = dict.fromkeys(";['", -1)  # Where each mark next occurs. `find` is far quicker than a pattern.
    while True:
        for mark in upcoming:
            if upcoming[mark] < position:
                found = text.find(mark, position)
                upcoming[mark] = len(text) if found < 0 else found
        here = min(upcoming.values())
        if here == len(text):
            return
        pieces.append(text[position:here])
        if text[here] == "[":
            position = _end_of_comment(text, here)
            pieces.append(" " if not _is_tree(pieces) else text[here:position])
        elif text[here] == "'":
            position = _end_of_quotes(text, here)
            pieces.append(text[here:position])
        else:
            position = here + 1
            name, *body = "".join(pieces).split(maxsplit=1) or [""]
            if "=" in name:  # As in SplitsTree's "extaxa=3".
                name, _, value = name.partition("=")
                body = [" ".join([value, *body])]
            yield Command(name.lower(), "".join(body))
            pieces = []


def _is_tree(pieces: list[str]) -> bool:
    first_words = next((piece for piece in pieces if not piece.isspace() and piece), "")
    return re.match(r"\s*u?tree\s", first_words, re.IGNORECASE) is not None


def _end_of_comment(text: str, start: int) -> int:
    """A comment may hold comments of its own."""
    depth = 0
    for bracket in re.compile(r"[\[\]]").finditer(text, start):
        depth += 1 if bracket[0] == "[" else -1
        if not depth:
            return bracket.end()
    if "]" not in text[start:]:
        return len(text)
    raise InputError(f"The comment on line {text.count(chr(10), 0, start) + 1} is never closed. Add its ].")


def _end_of_quotes(text: str, start: int) -> int:
    """An apostrophe inside a word, or one that is never closed, is only an apostrophe."""
    inside_word = text[start - 1].isalnum()
    quoted = None if inside_word else re.compile(QUOTED).match(text, start)
    return quoted.end() if quoted else start + 1
