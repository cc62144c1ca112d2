"""What a column's title says that it holds, in English or Korean."""

import re
from functools import lru_cache
from typing import Literal

from tracer.data.reading.cells import folded

Role = Literal["basket", "row", "person", "item", "quantity", "date", "store", "detail"]

ID_ROLES = ("basket", "person", "row")  # the most telling first

_ID = "(id|ids|no|nr|num|number|code|key|번호|코드|아이디)"
_ITEM = (
    "(item|itemset|product|prod|article|goods|grocery|groceries|menu|movie|book|course|purchase"
    "|상품|품목|항목|제품|물품|품명|아이템|메뉴|도서|영화|과목|물건)"
)
_BOUGHT = "(bought|purchased|ordered|sold|구매한?|구입한?|주문|판매|거래)"
_PATTERNS: dict[Role, str] = {
    "basket": "(t|tr|tx)id|(transaction|trans?|txn|trx|invoice|order|basket|receipt|bill|cart"
    f"|ticket|session|visit|거래|주문|영수증|장바구니|트랜잭션|전표|송장)s?{_ID}?"
    f"|(sales?|purchase|구매|판매|결제){_ID}",
    "row": rf"{_ID}|index|idx|row{_ID}?|rid|s(r|l|erial)?no|unnamed0|rowlabels|행레이블|순번|연번",
    "person": "(customer|cust|member|user|client|shopper|buyer|person|student|patient|respondent"
    f"|household|고객|회원|사용자|구매자|학생|손님)({_ID}|name|명)?|name|이름|성명|학번",
    "item": rf"(listof)?{_BOUGHT}?{_ITEM}s?({_ID}|names?|description|desc|details?|title|list"
    rf"|{_BOUGHT}|명|들|목록|이름|집합)?\d*|description|title|sku|stockcode|(구매|구입|거래)(내역|목록)",
    "quantity": f"(item|order|unit|transaction)?(quantity|qty|units|count){_BOUGHT}?"
    f"|{_BOUGHT}?(수량|개수)",
    "date": "(transaction|invoice|order|purchase|sales?)?(date|time|datetime|timestamp)"
    f"|{_BOUGHT}?(날짜|일자|일시|시간|시각)|(구매|주문|거래|판매)일",
    "store": f"(store|shop|branch|till|pos|매장|지점|점포)({_ID}|name|명)?",
    "detail": "(unit|total|item|product|grand)?(price|amount|cost|total)|all"
    "|remarks?|notes?|comments?|가격|단가|금액|총?합계|총액|비고",
}


@lru_cache(maxsize=1024)
def role(title: str) -> Role | None:
    """The whole title must match, apart from case, spaces and signs: `Order #`, `order_id`."""
    plain = "no" if title == "#" else re.sub(r"[\W_]|\(s\)", "", folded(title))
    return next((name for name, words in _PATTERNS.items() if re.fullmatch(words, plain)), None)


def is_placeholder(title: str) -> bool:
    """No title, or one that a program made up: 0, V1, X1, Column1, Unnamed: 1."""
    return bool(re.fullmatch(r"((v|x|col|column|field|var|unnamed:|열)[ _]?)?\d+|", title.lower()))
