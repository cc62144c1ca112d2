"""Numbers below 100 that are written in words, in either language, put into digits."""

import re

_BELOW_TWENTY = """zero one two three four five six seven eight nine ten eleven twelve thirteen
fourteen fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ENGLISH = {word: n for n, word in enumerate(_BELOW_TWENTY.split())}
_ENGLISH |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_PARTS = {
    **{"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5},
    **{"sixth": 6, "seventh": 7, "eighth": 8, "ninth": 9, "tenth": 10},
}
_KOREAN = {
    **{"한": 1, "하나": 1, "두": 2, "둘": 2, "세": 3, "셋": 3, "네": 4, "넷": 4, "다섯": 5},
    **{"여섯": 6, "일곱": 7, "여덟": 8, "아홉": 9, "열": 10, "스무": 20, "스물": 20, "서른": 30},
}
_SINO_KOREAN = "일이삼사오육칠팔구십"

_ONES = "|".join(word for word, value in _ENGLISH.items() if 0 < value < 10)
_WORD = rf"\b(?:(?:{_TENS.replace(' ', '|')})[- ](?:{_ONES})|{'|'.join(_ENGLISH)})\b"
_NATIVE = rf"(?<![가-힣])(?:(?:열|스물|서른) ?)?(?:{'|'.join(_KOREAN)})"
_COUNTED = (
    rf"{_WORD}(?= (?:times?|baskets?|transactions?)\b)|{_NATIVE}(?= ?(?:개(?![수념])|건|번(?!째)))"
)
# After these words a number points at something: "the one with b", "the two together".
_POINTS = "".join(rf"(?<!\b{word} )" for word in ("the", "this", "that", "these", "those", "each"))
_ALONE = rf"(?:{_POINTS}|(?<=\bof the )){_WORD}|^{_NATIVE}(?=(?:이?요|입니다|이?다)?\W*$)"
_TOO_LARGE = re.compile("hundred|thousand|million", re.IGNORECASE)
_FRACTION = rf"\b(a|{_ONES})[- ]({'|'.join(_PARTS)})s?\b"


def counts_in_digits(text: str) -> str:
    """Put into digits only the numbers that a unit shows to be counts.

    >>> counts_in_digits("ten twice, ab three times, bc 열두 번")
    'ten 2 times, ab 3 times, bc 12 번'
    """
    if _TOO_LARGE.search(text):
        return text
    for word, times in (("once", "1 times"), ("twice", "2 times")):
        text = re.sub(rf"\b{word}\b", times, text)
    return re.sub(_COUNTED, _digits, text, flags=re.IGNORECASE)


def in_digits(text: str) -> str:
    """Put every number in a lower-case text into digits.

    >>> in_digits("twenty-one, two thirds, 삼분의 이")
    '21, 2/3, 3분의 2'
    """
    if _TOO_LARGE.search(text):
        return text
    text = re.sub(r"^(?:it is |it's )?(?:half|절반)(?:입니다)?\W*$", "1/2", text.strip())
    text = re.sub(_FRACTION, lambda m: f"{_ENGLISH.get(m[1], 1)}/{_PARTS[m[2]]}", text)
    text = re.sub(
        rf"(?<![가-힣])([{_SINO_KOREAN}]) ?분의 ?([{_SINO_KOREAN}])",
        lambda m: "분의 ".join(str(_SINO_KOREAN.index(each) + 1) for each in m.groups()),
        text,
    )
    return re.sub(_ALONE, _digits, counts_in_digits(text))


def _digits(number: re.Match[str]) -> str:
    values = _ENGLISH | _KOREAN
    words = re.findall("[a-z]+|" + "|".join(_KOREAN), number[0].lower())
    return str(sum(values[each] for each in words))
