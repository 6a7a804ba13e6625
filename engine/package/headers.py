"""Writes what is made from the public headers.

headers.py declarations OUT [DEPFILE]   the API without the preprocessor, for other languages
headers.py reference OUT [DEPFILE]      the API as a page of the manual

DEPFILE tells Ninja which headers were read.
"""

from __future__ import annotations

import re
import sys
import textwrap
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "include" / "maskcast"

# The headers that include all others, and the library of each.
LIBRARIES = {
    "maskcast.h": "libmaskcast",
    "io.h": "libmaskcast-io",
    "import.h": "libmaskcast-import",
}

COMMENT = r"/\*.*?\*/"
# One piece of a header. The first alternative that matches counts.
PIECE = re.compile(
    rf"""(?P<gap>\n[ ]*\n)
       | (?P<skip>\s|MC_BEGIN_DECLS|MC_END_DECLS|\#endif|\#ifndef[ ]MASKCAST_\w+\n[^\n]*)
       | (?P<switch>\#if.*?\#endif(?:\n\#endif)?)
       | \#include[ ]<(?P<include>[^>]+)>
       | (?P<comment>{COMMENT})
       | (?P<code>(?:\#define[ ](?:\\\n|(?![ ]*/\*)[^\n])+
                   | (?:typedef|enum|MC_API|MC_PLUGIN)[ ][^;{{]*(?:\{{.*?\n\}}[^;]*)?;)
                  (?:[ ]*/\*\*<.*?\*/)?)""",
    re.DOTALL | re.VERBOSE,
)


@dataclass
class Entry:
    """A comment and the declarations under it. Either may be missing."""

    comment: str = ""
    code: list[str] = field(default_factory=list)


@dataclass
class Header:
    name: str
    library: str
    summary: str
    entries: list[Entry]


def prose(comment: str) -> str:
    return "\n".join(line.lstrip("/* ") for line in comment[:-2].splitlines()).strip()


def read(name: str, library: str, headers: dict[str, Header]) -> None:
    """Adds a header to `headers`, after those that it includes."""
    if name in headers:
        return
    text = (FOLDER / name).read_text(encoding="utf-8")
    entries = [Entry()]
    at = 0
    while at < len(text):
        piece = PIECE.match(text, at)
        if not piece:
            line = text.count("\n", 0, at) + 1
            sys.exit(f"{FOLDER / name}:{line}: headers.py does not know this kind of declaration")
        at = piece.end()
        if piece["gap"]:
            entries.append(Entry())
        elif piece["switch"]:
            entries[-1] = Entry()  # How symbols are exported is no part of the API.
        elif piece["include"] and piece["include"].startswith("maskcast/"):
            read(Path(piece["include"]).name, library, headers)
        elif piece["comment"]:
            entries.append(Entry(prose(piece["comment"])))
        elif piece["code"]:
            entries[-1].code.append(re.sub(r" *\\\n *", " ", piece["code"]))
    first, *rest = (entry for entry in entries if entry.comment or entry.code)
    headers[name] = Header(name, library, first.comment, rest)


def read_all() -> list[Header]:
    headers: dict[str, Header] = {}
    for name, library in LIBRARIES.items():
        read(name, library, headers)
    for path in FOLDER.glob("*.h"):
        if path.name not in headers:
            sys.exit(f"{path}: none of {', '.join(LIBRARIES)} includes it")
    return [header for header in headers.values() if header.entries]


def without_comments(code: str) -> str:
    bare = re.sub(COMMENT, "", code, flags=re.DOTALL)
    return "\n".join(line.rstrip() for line in bare.splitlines() if line.strip())


def without_export(code: str) -> str:
    """Drops MC_API, and keeps the lines that follow aligned."""
    return re.sub(r"^MC_API |(?<=\n) {7}", "", code) if code.startswith("MC_API") else code


# ---- The declarations file ----


def plain_c(code: str) -> str:
    """A declaration that needs no preprocessor, or nothing where there can be none."""
    code = without_export(without_comments(code))
    constant = re.fullmatch(r'#define (\w+) ([^"]+)', code)
    if constant:
        kind = "uint32_t" if re.search(r"U\b|\| MC_", constant[2]) else "int32_t"
        return f"static const {kind} {constant[1]} = {constant[2]};"
    return "" if code.startswith(("#define", "MC_PLUGIN")) else code


def declarations(headers: list[Header]) -> str:
    lines = ["/* maskcast's API without the preprocessor, made from its headers. */"]
    for header in headers:
        lines += ["", f"/* {header.name}, in {header.library} */"]
        lines += filter(None, (plain_c(code) for entry in header.entries for code in entry.code))
    return "\n".join(lines) + "\n"


# ---- The reference ----

INTRODUCTION = """\
# API reference

`tools/dev reference` makes this page from the public headers, so change those and not the page.
[embedding.md](embedding.md#conventions) has the conventions that all calls share."""


def names(code: str) -> list[str]:
    """What a declaration declares."""
    code = without_comments(code)
    if code.startswith("enum"):
        return re.findall(r"(\w+) =", code)
    if code.startswith("typedef"):
        return re.findall(r"(\w+);$", code)
    return re.findall(r"(?<=#define )\w+|\w+(?=\()", code)[:1]


def title(entry: Entry) -> str:
    declared = [name for code in entry.code for name in names(code)]
    if sum(name.isupper() for name in declared) > 3:
        return f"{declared[0]} and others"
    return ", ".join(declared)


def anchors(headers: list[Header]) -> dict[str, str]:
    """The link to each header and each name, as Markdown viewers make them from the headings."""
    headings = [(header.name, [header.name]) for header in headers] + [
        (title(entry), [name for code in entry.code for name in names(code)])
        for header in headers
        for entry in header.entries
    ]
    links: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for heading, declared in headings:
        link = "#" + re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        links.update((name, f"{link}-{uses[link]}" if uses[link] else link) for name in declared)
        uses[link] += 1
    return links


def markdown(comment: str, links: dict[str, str]) -> str:
    """Links the names in a comment, and escapes what would be taken for markup."""

    def convert(word: re.Match[str]) -> str:
        if word[0] in links:
            return f"[{word[0]}]({links[word[0]]})"
        return "\\" + word[0] if word[0] in "*<" else word[0]

    comment = re.sub(r"^---- (.*) ----", r"### \1", comment)
    return "\n\n".join(
        textwrap.fill(
            re.sub(r"`[^`]*`|\w+(?:\.h\b)?|[*<]", convert, paragraph),
            100,
            break_long_words=False,
            break_on_hyphens=False,
        )
        for paragraph in comment.split("\n\n")
    )


def reference(headers: list[Header]) -> str:
    links = anchors(headers)
    rows = ["| Header | Library | Holds |", "|---|---|---|"]
    parts = []
    for header in headers:
        first_sentence = " ".join(re.split(r"\.\s", header.summary)[0].split()).rstrip(".")
        rows.append(f"| {markdown(header.name, links)} | {header.library} | {first_sentence} |")
        parts += [f"## {header.name}", markdown(header.summary, links)]
        for entry in header.entries:
            if entry.code:
                code = "\n".join(map(without_export, entry.code))
                parts += [f"#### {title(entry)}", f"```c\n{code}\n```"]
            if entry.comment:
                parts.append(markdown(entry.comment, links))
    return "\n\n".join([INTRODUCTION, "\n".join(rows), *parts]) + "\n"


def main() -> None:
    writers = {"declarations": declarations, "reference": reference}
    if len(sys.argv) not in (3, 4) or sys.argv[1] not in writers:
        sys.exit(__doc__)
    Path(sys.argv[2]).write_bytes(writers[sys.argv[1]](read_all()).encode())
    if len(sys.argv) == 4:
        inputs = (path.as_posix().replace(" ", "\\ ") for path in sorted(FOLDER.glob("*.h")))
        Path(sys.argv[3]).write_bytes(f"{sys.argv[2]}: {' '.join(inputs)}\n".encode())


if __name__ == "__main__":
    main()
