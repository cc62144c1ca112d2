"""The words that students put around a list of itemsets, in either language, by what they do.

English entries are whole words. Korean ones are stems and endings, since one word can hold
several: 없으므로 is "nothing" and then "so".
"""

import re
from typing import Literal

from tracer.data.names import ARROW

Role = Literal[
    "arrow",
    "and",
    "amount",  # the number after it is a count or a confidence
    "because",  # what follows is a reason or an exception
    "so",  # what came before was a reason
    "against",  # the itemset is infrequent or pruned, or the rule is weak
    "kept",  # the itemset is not pruned
    "or",  # a hedge, unless it is in a reason
    "parents",  # the itemsets after it were joined, and are no missing subsets
    "present",  # the itemsets before it are frequent, and so are no missing subsets
    "apart",  # the itemsets before it are left out of those after it
    "each",  # the number beside it is that of several itemsets
    "nothing",
    "plain",
    "unknown",
]

TABLE = r"[clf]_?[0-9₀-₉]{1,2}"
_AMOUNT = r"[0-9]*\.?[0-9]+(?: ?%)?"
# Numbers that belong to no entry: a threshold, or how many entries there are.
_ENGLISH_FIGURES = (
    r"(?:at least|above|over|more than|needs|threshold|min\w*(?: [a-z]{3,}){0,2})(?: is| of)?"
    rf"[ =]*{_AMOUNT}|{_AMOUNT} (?:or more|in total)|lift[ =:]*{_AMOUNT}"
    r"|(?:[0-9]{1,3}(?: of [0-9]+)?|two|three|four|five|six|seven|eight|nine|ten)"
    r"(?: frequent| strong)? (?:itemsets|candidates|items|rules|pairs)"
    r"|(?:two|three|four|five|six|seven|eight|nine|ten|(?:size|level|k ?=) ?[0-9]+)(?=:)"
    r"|[0-9]-(?:item|sub)?sets?"
)
_KOREAN_FIGURES = (
    rf"{_AMOUNT} ?[개번]? ?이상|(?:향상도[ =:]*|(?:최소 ?[가-힣]+|기준)[ =]*){_AMOUNT}"
    r"|(?:후보|집합|규칙) [0-9]+개(?: 중 [0-9]+개)?|총 ?[0-9]+개|크기 ?[0-9]+(?=:)"
)

_ENGLISH: dict[Role, str] = {
    "unknown": r"not empty|non-?empty",
    "kept": r"(?:is not|isn't|are not|aren't|not) (?:pruned|removed)|kept|keep|survives?|stays?"
    r"|fine",
    "nothing": r"none|nothing|null|nil|empty|no|(?:not|isn't|aren't) any"
    r"|do(?:es)?(?: not|n't) exist",
    "because": r"because|since|as|due to|but not|except|excluding",
    "parents": r"unlike|(?:made|joined) from|(?:al|even )?though",
    "present": rf"(?:is|are) (?:both |all )?(?:frequent|in {TABLE})",
    "or": r"or",
    "each": r"each|both",
    "so": r"so|therefore|hence|thus|left with|leaves|leaving|we (?:get|obtain)",
    "against": rf"not\s+in\s*{TABLE}|not|isn't|aren't|cannot(?: be)?|can't(?: be)?|doesn't|don't"
    r"|never|infrequent|missing|absent|lacks?|weak|fail(?:s|ed)?|prune[sd]|drop(?:s|ped)?"
    r"|remove[sd]?|discard(?:ed)?|reject(?:ed)?|excluded?|eliminated?|below|out|without"
    r"|wrong|incorrect|rare|ignored|pruning|only closed|too \w+"
    r"|do(?:es)?(?: not|n't) (?:survive|contain)"
    r"|(?:all|everything|every \w+|none|nothing) (?:but|except)",
    "arrow": r"implies",
    "and": r"and|also|maybe|perhaps",
    "amount": r"(?:a )?(?:count|sup(?:port)?|conf(?:idence)?)(?: count)?(?: is| of)?|in",
    "plain": rf"{_ENGLISH_FIGURES}|(?:in|of|from|for)\s+{TABLE}"
    rf"|(?<![0-9] )(?<![0-9], ){TABLE}(?= is| has| contains| does)"
    r"|after (?:the )?prun(?:ing|e)(?=[:,.!]|$| we)|no (?:\w+ )?supersets?"
    r"|(?:can|must|will|would|should|to|may) be|i (?:think|believe|get|got|found)"
    r"|i(?= [a-z]{3,}ed\b| left| kept)"
    r"|an? (?:subset|candidate|frequent|strong|basket|itemset|rule|closed|maximal)"
    r"|(?:item ?|sub|super|frozen)?sets?|candidates?|rules?|pairs?|triples?|items?|baskets?"
    r"|transactions?|frequent|strong|closed|maximal|answers?|results?|join(?:s|ed)?|prune|left"
    r"|the|there(?:'s)?|they|them|their|these|those|this|that|which|it(?:'?s)?|we|my|is|are|was"
    r"|were|has|have|gets?|gives?|makes?|remains?|appears?|occurs?|contains?|of|to|with|at|by"
    r"|for|from|all|only|just|but|ones?|such|here|times|counts|size|level|table|do"
    r"|together|bought|algorithm|apriori|stops?|ends?|terminates?|more|further",
}
_KOREAN: dict[Role, str] = {
    "unknown": r"공집합[이은]? 아[니님닙]|없지[는도]? 않",
    "kept": r"(?:가지치기|제거)(?:되|하)지 않|살아남|남[는습음기깁]|유지",
    "nothing": r"없|존재하지 않|공집합|비어|비었",
    "because": r"왜냐하면|이유",
    "present": rf"(?:{TABLE}에 )?(?:있|빈발하)지만",
    "or": r"또는|혹은|아니면",
    "apart": r"제외(?:한|하고|하면)|빼고|빼면|말고",
    "each": r"각각|둘 다|씩",
    "so": r"따라서|그래서|(?:이|으)?므로|때문에|(?:이|으)?니까|(?:어|아|라|여|해)서"
    r"|가지치기(?: ?후|를? ?하면)",
    "against": r"않|아[니님닙닌]|못|비빈발|가지치기|제거|제외|탈락|삭제|버[리린림립]|빠[지진짐져]"
    r"|약[한함하]|미달|미만|틀[리린렸림립]|안 [됨된되돼됩]",
    "and": r"그리고|및|(?:와|과|이?랑|하고)(?![가-힣])",
    "amount": r"(?:지지도|신뢰도|지지 ?개수|개수|빈도)[는가]?",
    "plain": rf"{_KOREAN_FIGURES}|{TABLE}(?=[에는은의])|(?<=[0-9])[개건번회]|정?답|빈발|항목"
    r"|집합|부분|후보|규칙|강한|강함|닫힌|극대|트랜잭션|결과|접합|하나도|아무것도|해당|모두|전부"
    r"|때문|나[오옵온와옴]|있|존재|포함|입니다|이[다고며에]|예요|됩니다|[된되]|것|뿐"
    r"|(?:은|는|이|가|을|를|의|에|에서|에는|도|만|임|다|요|그|더|개|건|번|회)(?![가-힣])",
}
_SIGNS: dict[Role, str] = {
    "arrow": rf"{ARROW.pattern}|[–—−]+>|[➔➜➝➞➡⇨⇾⟼↦]\ufe0f?|\\(?:rightarrow|to)\b",
    "against": rf"∉\s*{TABLE}",
    "because": "∵",
    "so": "∴",
    "plain": rf"[clf](?:_[0-9]+|[₀-₉]+)|(?:≥|>=|(?<=[0-9%] )>)\s*{_AMOUNT}",
}
_PATTERNS = [
    (role, re.compile(form.format(pattern), re.IGNORECASE))
    for words, form in ((_SIGNS, "{}"), (_ENGLISH, "(?<![a-z])(?:{})(?![a-z])"), (_KOREAN, "{}"))
    for role, pattern in words.items()
]
_ANY = re.compile("|".join(each.pattern for _, each in _PATTERNS), re.IGNORECASE)


def phrase_at(text: str, at: int) -> tuple[Role, str] | None:
    """The longest known phrase that starts at this place, and what it does."""
    if not _ANY.match(text, at):
        return None
    found = [(role, match[0]) for role, each in _PATTERNS if (match := each.match(text, at))]
    return max(found, key=lambda each: len(each[1]))
