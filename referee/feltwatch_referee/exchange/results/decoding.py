"""A CSV file's text. Excel saves it in the computer's own encoding, and the file does not say which that was."""

import re
import unicodedata
from contextlib import suppress

import webencodings

from feltwatch_engine.errors import InputError
from feltwatch_referee.exchange.results.choices import Choices
from feltwatch_referee.exchange.results.words import exact_meaning

_USUAL = "windows-1252"
_ENCODINGS = {
    _USUAL: "Western", "macintosh": "Western, from a Mac", "windows-1250": "Central European",
    "windows-1254": "Turkish", "windows-1257": "Baltic", "windows-1251": "Cyrillic", "windows-1253": "Greek",
    "windows-1255": "Hebrew", "windows-1256": "Arabic", "windows-874": "Thai", "shift_jis": "Japanese",
    "gb18030": "Simplified Chinese", "big5": "Traditional Chinese", "euc-kr": "Korean",
}  # fmt: skip
_WORDS_TRIED = 200
_WORD = re.compile(r"[^\s\d!-@\[-`{-~’]+")
_LONE_MARKS = re.compile("[€£¥￥₪–—−“”„«»…°º]+")
_JAPANESE = ("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA")


def _could_be_written(word: str) -> bool:
    """A wrong encoding mixes scripts, puts capitals and signs inside words, or leaves no plain letter in them."""
    if _LONE_MARKS.fullmatch(word):
        return True
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
    if scripts == {"LATIN"} and len(word) > 2 and sum(not letter.isascii() for letter in word) > 0.6 * len(word):
        return False
    is_cased_well = word.isupper() or not any(letter.isupper() and not letter.isascii() for letter in word[1:])
    is_one_script = len({"CJK" if script in _JAPANESE else script for script in scripts}) == 1
    return is_one_script and is_cased_well and all(unicodedata.category(c)[0] in "LM" for c in word)


def _special_words(text: str) -> list[str]:
    return [word for word in dict.fromkeys(_WORD.findall(text[:100_000])) if not word.isascii()][:_WORDS_TRIED]


def _likelihood(words: list[str]) -> tuple[int, float]:
    """First the headings that are words of some language, and then the share of words that could be."""
    return sum(bool(exact_meaning(word)) for word in words), sum(map(_could_be_written, words)) / max(1, len(words))


def decode(content: bytes, choices: Choices) -> str:
    """UTF-8, UTF-16 with its byte-order mark, or else the older encoding in which the words make most sense."""
    texts: dict[str, str] = {}  # the first encoding that gives each
    for encoding in ("utf-8", *_ENCODINGS):
        with suppress(UnicodeError):
            texts.setdefault(text := webencodings.decode(content, encoding, "strict")[0], encoding)
            if "\0" in text:
                raise InputError("is not a CSV file or an xlsx workbook")
            if encoding == "utf-8":
                return str(text)
    if not texts:
        raise InputError("is not in any encoding that Feltwatch knows: save it as CSV UTF-8")
    words = {encoding: _special_words(text) for text, encoding in texts.items()}
    scores = {encoding: _likelihood(own) for encoding, own in words.items()}
    best = [encoding for encoding in scores if scores[encoding] == max(scores.values())]
    options = {e: f"{_ENCODINGS[e]}: {', '.join(words[e][:3])}" for e in sorted(scores, key=lambda e: e not in best)}
    evident = best[0] if len(best) == 1 or best[0] == _USUAL else None
    why = "its words make sense that way" if evident else "it is not UTF-8, and does not say what it is"
    return str(webencodings.decode(content, choices.decide("encoding", options, evident, why))[0])
