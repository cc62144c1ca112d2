"""Taking a student's working out of an answer, so that only its result is left to read."""

import re

from tracer.data.names import Names
from tracer.exercises.reading.pieces import item_pattern

_IDS = r"[0-9]+번?(?:(?:, ?|,? and |[과와] )[0-9]+번?)+(?![0-9]|[./][0-9]| ?%)"
_BASKET_IDS = re.compile(
    rf"\b(?:(?<![0-9] )(?:baskets|transactions)|ids|in) #?{_IDS}(?! (?:of|out|basket|trans|time))"
    rf"|\b(?<![0-9] )(?:basket|transaction) #?[0-9]+\b|{_IDS}(?<=번) ?(?:장바구니|트랜잭션|거래)",
    re.IGNORECASE,
)
_QUANTITIES = {
    "count": "count|σ|개수",
    "support": "sup(?:p|port)?|지지도|^s",
    "confidence": "conf(?:idence)?|신뢰도|^c",
    "lift": "lift|향상도",
}
_VARIABLE = "[a-z]"


def without_basket_ids(text: str) -> str:
    """Take out the baskets that a count is said to come from.

    >>> without_basket_ids("3: baskets 2, 4 and 5"), without_basket_ids("in 3 baskets")
    ('3:  ', 'in 3 baskets')
    """
    return _BASKET_IDS.sub(" ", text)


def about_quantity(text: str, asked: str) -> str:
    """Keep the statements that name what is `asked` for, or else those that name nothing.

    >>> about_quantity("conf = 0.6, sup = 0.75, lift = 0.8", "lift")
    'lift = 0.8'
    """
    statements = re.split(r"[;\n]\s*|,\s*|\.\s+|\sand\s", text)
    if any(named := [_names(_QUANTITIES.get(asked, "(?!)"), each) for each in statements]):
        is_bare = [not re.search("[a-z가-힣]", each) for each in statements]
        return "; ".join(each for at, each in enumerate(statements) if named[at] or is_bare[at])
    others = "|".join([*_QUANTITIES.values(), _VARIABLE])
    return "; ".join(each for each in statements if not _names(others, each))


def _names(quantity: str, statement: str) -> bool:
    return bool(re.search(rf"\b(?:{quantity})\s*(?:[=:은는]|is\b|-?[0-9.])", statement))


def without_joins(text: str, names: Names, size: int) -> str:
    """Take out the pairs that each itemset of this size is said to be joined from.

    >>> without_joins("ab + ac = abc, abd (ab + ad)", Names(tuple("abcd")), 3)
    '; abc, abd ;'
    """
    if not set("+⋈∪") & set(text):
        return text
    item = item_pattern(names)
    itemset = rf"(?:\{{[^{{}}]*\}}|\b(?:{item.pattern}){{1,{size}}}+)"
    pair = rf"{itemset} ?[+⋈∪] ?{itemset}"

    def taken_out(join: re.Match[str]) -> str:
        return ";" if len(item.findall(join[1] or join[2])) > size else join[0]

    return re.sub(rf"(?i)\((?:from )?({pair})\)|({pair}) ?(?:=>?|-+>|[→⇒])", taken_out, text)
