"""Java's `.properties` files: Latin-1, with `\\uXXXX` escapes and lines that a backslash continues."""

import re

_CONTINUED = re.compile(r"\\(\\)|\\\n[ \t]*")
_ENTRY = re.compile(r"^[ \t]*([^#!\s=:][^\s=:]*)[ \t]*[=:]?[ \t]*(.*)", re.MULTILINE)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")


def parse_properties(data: bytes) -> dict[str, str]:
    text = data.removeprefix(b"\xef\xbb\xbf").decode("latin-1").replace("\r\n", "\n").replace("\r", "\n")
    text = _CONTINUED.sub(lambda match: match[0] if match[1] else "", text)
    return {key: _ESCAPE.sub(_unescaped, value).strip() for key, value in _ENTRY.findall(text)}


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if escape[1][1:] else " " if escape[1] in "tnrf" else escape[1]
