"""Finds what looks like English for players, and is not marked for translation."""

import ast
import re
from html import unescape

MARKS = re.compile(r"_|[np]*gettext(_lazy|_noop)?")
# A capital and then small letters, or two small words with no sign of code about them.
PROSE = re.compile(r"[A-Z][a-z]*[a-z ][a-z]*(?![\w-]).*|[a-z]+( [a-z]+)+[.!?]", re.S)
WORD = re.compile(r"[A-Za-z]{2,}")
NOT_SHOWN = re.compile(
    r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|\{% block (\w+_class|shape) %\}[\w -]*"
    r"|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
    re.S,
)
SCRIPT_TOKEN = re.compile(
    r"""(?P<skipped>//.*|/\*[\s\S]*?\*/|(?<=[( ])/(?! )(\\.|\[.*?\]|[^/\n])+/)"""
    r"""|(?P<string>(?P<quote>["'`])(\\.|[^\\])*?(?P=quote))|\w+|[!=]+|\S"""
)
READ_ALOUD = re.compile(r'\s(?:title|alt|placeholder|aria-label|data-confirm)="([^"]*)"')


def in_template(code):
    tags = " ".join(re.findall(r"\{[%{](?!\s*translate).*?[%}]\}", code))
    arguments = re.findall(r'(?<!_\()"([^"]*)"', re.sub(r'_\(".*?"\)', "", tags))
    html = NOT_SHOWN.sub("", code)
    shown = [*re.split(r"<[^>]*>", html), *READ_ALOUD.findall(html)]
    return [
        *(text.strip() for text in shown if WORD.search(unescape(text))),
        *filter(PROSE.fullmatch, arguments),
    ]


def in_script(code):
    found, calls, before = [], [], ["", ""]
    for token in SCRIPT_TOKEN.finditer(code):
        kind, text = token.lastgroup, token[0]
        if kind == "skipped":  # a comment or a pattern
            continue
        if text == "(":
            calls.append(before[-1])
        elif text == ")":
            calls.pop()
        elif kind == "string" and not (calls and _is_exempt(calls[-1])):
            words = re.sub(r"\$\{.*?\}", "", text[1:-1]).strip()
            is_shown = before == ["textContent", "="] and WORD.search(words)
            if is_shown or (PROSE.fullmatch(words) and before[-1] not in ("===", "!==", "case")):
                found.append(words)
        before = [before[-1], text]
    assert calls == [], "The script was misread."
    return found


def in_python(code):
    def visit(node):
        if isinstance(node, ast.Call) and _is_exempt(ast.unparse(node.func)):
            return
        if isinstance(node, ast.Assert):
            return
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
            return
        if isinstance(node, ast.keyword) and node.arg in (
            "help_text",
            "help",
            "description",
            "summary",
        ):
            return  # the API's reference
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value:
            yield from filter(PROSE.fullmatch, [node.value])
        for child in ast.iter_child_nodes(node):
            yield from visit(child)

    return list(visit(ast.parse(code)))


def _is_exempt(callee):
    """It marks its texts, or they are for programmers and operators."""
    bugs = r"(Value|Type|Runtime|Lookup|Key|NotImplemented|Assertion|Integrity|UnknownKind)?Error"
    return MARKS.fullmatch(callee) or re.fullmatch(rf"logger\.\w+|{bugs}", callee)
