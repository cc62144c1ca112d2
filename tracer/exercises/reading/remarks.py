"""Telling the entries that an answer gives from those that it only mentions.

In "bce and bcf, because {a,c} is not in L2", the itemset {a,c} is no part of the answer.
"""

from collections.abc import Iterator
from itertools import pairwise

from tracer.exercises.reading.pieces import Piece
from tracer.words.catalogue import TracerError, say

Sentence = list[Piece]


def says_nothing_belongs(found: list[Piece]) -> bool:
    """Whether it is "there are none" or the like, with or without a reason. "No idea" is not."""
    claims = [_claim(sentence) for sentence in _sentences(found, ends=(";", "\n", ":"))]
    return not any(map(_items, claims)) and any(map(_is_nothing, claims))


def without_remarks(found: list[Piece], shape: str, size: int | None) -> list[Piece]:
    """The pieces that make up the answer. For what is pruned, its reasons are among them."""
    rejecting = {"kept"} if shape == "pruned" else {"against", "nothing"}
    kept: list[Piece] = []
    for sentence in _sentences(found):
        claim = _claim(sentence)
        if not (_items(claim) and rejecting & _roles(claim)):
            kept += sentence if shape == "pruned" else claim
        # One entry that is called infrequent is clearly left out. But a pruned one is in the
        # join and not in C_k, and of several entries we cannot tell which are meant.
        elif shape == "itemsets" or _items(claim) > (size or 0):
            words = "".join(piece.text for piece in claim).strip(" ;\n")
            raise TracerError(say("marking.unread.remark", got=words[:60]))
        kept.append(Piece("sign", ";"))
    return kept


def _sentences(found: list[Piece], ends: tuple[str, ...] = (";", "\n")) -> Iterator[Sentence]:
    sentence: Sentence = []
    for piece, following in pairwise([*found, Piece("sign", " ")]):
        is_full_stop = piece.text == "." and following.text.isspace()
        if piece.role == "sign" and (piece.text in ends or is_full_stop):
            yield sentence
            sentence = []
        else:
            sentence.append(piece)
    yield sentence


def _claim(sentence: Sentence) -> Sentence:
    """A sentence without its reasons: in brackets, after "because", or before "so"."""
    claim: Sentence = []
    in_reason, opened = False, None
    for before, piece in pairwise([Piece("sign", " "), *sentence]):
        if piece == ("sign", "("):
            opened = len(claim)
        elif piece == ("sign", ")") and opened is not None:
            inside, opened = claim[opened:], None
            if in_reason or (_items(inside) and _roles(inside) & {"against", "nothing"}):
                claim[len(claim) - len(inside) :], in_reason = [Piece("sign", ";")], False
                continue
        if piece.role == "because":
            in_reason = True
        elif piece.role == "so" or (piece.text == "," and before.role not in ("item", "sign")):
            in_reason = False
        if not in_reason:
            claim.append(piece)
    clauses: list[Sentence] = [[]]
    for piece in claim:
        clauses += [[]] if piece.role == "so" else []
        clauses[-1].append(piece)
    if _items(clauses[-1]) or _is_nothing(clauses[-1]):
        return clauses[-1]
    return claim


def _is_nothing(clause: Sentence) -> bool:
    signs = "".join(piece.text for piece in clause if not piece.text.isspace())
    has_sign = any(sign in signs for sign in ("∅", "{}"))
    return (has_sign or "nothing" in _roles(clause)) and not {"unknown", "item"} & _roles(clause)


def _items(clause: Sentence) -> int:
    return sum(piece.role == "item" for piece in clause)


def _roles(clause: Sentence) -> set[str]:
    return {piece.role for piece in clause}
