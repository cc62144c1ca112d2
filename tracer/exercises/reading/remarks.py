"""Telling the entries that an answer gives from those that it only mentions.

In "bce and bcf, because {a,c} is not in L2", the itemset {a,c} is no part of the answer.
"""

from collections.abc import Iterator
from itertools import dropwhile, pairwise, takewhile

from tracer.exercises.part import Part
from tracer.exercises.reading.pieces import Piece
from tracer.words.catalogue import TracerError, say

Sentence = list[Piece]


def says_nothing_belongs(found: list[Piece]) -> bool:
    """Whether it is "there are none" or the like, with or without a reason. "No idea" is not."""
    claims = [_claim(sentence) for sentence in _sentences(found, ends=(";", "\n", ":"))]
    return not any(map(_items, claims)) and any(map(_is_nothing, claims))


def without_remarks(found: list[Piece], part: Part, size: int | None) -> list[Piece]:
    """The pieces that make up the answer. For what is pruned, its reasons are among them."""
    shape = part.shape
    rejecting = {"kept"} if shape == "pruned" else {"against", "apart", "nothing"}
    kept: list[Piece] = []
    after_bare_list = False
    for sentence in _sentences(found):
        claim = _claim(sentence)
        if shape == "pruned" and not _items(claim):
            kept += _without_parents(sentence)
        elif not _items(claim):  # the 70% of "The others are below 70%" is no entry's confidence
            kept += [] if _roles(claim) & {"against", "unknown"} else claim
        elif "or" in _roles(claim):
            raise _unclear(claim)
        elif rejecting & _roles(claim):
            is_join = part.name.startswith("joined")  # which holds what is later pruned
            if is_join or not _is_all_rejected(claim, rejecting, size):
                raise _unclear(claim)
        elif shape == "pruned":
            kept += _without_parents(sentence)
        elif after_bare_list and _has_count_in_words(claim):  # "a b c. d appears only once."
            raise _unclear(claim)
        else:
            kept += claim
            after_bare_list = not _has_words(_from_first_item(claim))
        kept.append(Piece("sign", ";"))
    return kept


def _is_all_rejected(claim: Sentence, rejecting: set[str], size: int | None) -> bool:
    """Whether the words are about every entry: "ac is rare", "pruned: abc, abd".

    In "ab, bc, ac is rare" we cannot tell how far back they reach.
    """
    listed = _from_first_item(_from_first_item(claim)[::-1])
    if size is None:  # then one entry is what has nothing but a pair of braces around it
        text = "".join(piece.text for piece in claim)
        is_one = text.count("{") == 1 or _items(listed) == len(listed)
    else:
        is_one = _items(claim) <= size
    lead_in = list(takewhile(lambda each: each.role != "item", claim))
    is_headed = bool(rejecting & _roles(lead_in))
    return is_one or (is_headed and ("sign", ":") in lead_in and not _has_words(listed))


def _unclear(claim: Sentence) -> TracerError:
    words = "".join(piece.text for piece in claim).strip(" ;\n")
    return TracerError(say("marking.unread.remark", got=words[:60]))


def _has_count_in_words(claim: Sentence) -> bool:
    before_number = list(takewhile(lambda each: each.role != "number", _from_first_item(claim)))
    return "number" in _roles(claim) and _has_words(before_number)


def _from_first_item(claim: Sentence) -> Sentence:
    return list(dropwhile(lambda each: each.role != "item", claim))


def _has_words(run: Sentence) -> bool:
    return any(piece.is_word and piece.role != "and" for piece in run)


def _without_parents(sentence: Sentence) -> Sentence:
    """A pruned itemset's sentence, without the subsets that it says are frequent."""
    runs: list[Sentence] = [[]]  # by turns, words and a list of itemsets
    for piece in sentence:
        is_listed = piece.role in ("item", "and") or piece.text in tuple("{},")
        if not piece.text.isspace() and is_listed == len(runs) % 2:
            runs.append([])
        runs[-1].append(piece)
    kept: Sentence = []
    for before, run, after in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        if not (_items(run) and ("parents" in _roles(before) or "present" in _roles(after))):
            kept += run
    return kept


def _sentences(found: list[Piece], ends: tuple[str, ...] = (";", "\n")) -> Iterator[Sentence]:
    sentence: Sentence = []
    for piece, following in pairwise([*found, Piece("sign", " ")]):
        is_full_stop = piece.text == "." and following.text.isspace()
        ends_claim = piece.text == "," and _roles(sentence[-1:]) == {"present"}
        if piece.role == "sign" and (piece.text in ends or is_full_stop or ends_claim):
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
            if in_reason or _is_remark(inside, claim[: len(claim) - len(inside)]):
                claim[len(claim) - len(inside) :], in_reason = [Piece("sign", ";")], False
                continue
        if piece.role in ("because", "parents"):
            in_reason = True
        elif piece.role == "so" or (piece.text == "," and before.role not in ("item", "sign")):
            in_reason = False
        if not in_reason:
            claim.append(piece)
    clauses: list[Sentence] = [[]]
    for piece in claim:
        if piece.role in ("so", "apart"):
            clauses.append([])
        else:
            clauses[-1].append(piece)
    if _items(clauses[-1]) or _is_nothing(clauses[-1]):
        return clauses[-1]
    return claim


def _is_remark(bracket: Sentence, before: Sentence) -> bool:
    """Whether a bracket only mentions its items: "ab (ac has count 1)", but not "ab (or ac)"."""
    if bracket[1:2] and bracket[1].role == "or":
        return False
    if not _items(bracket):  # the baskets that a count comes from: "ab: 2 (1, 4)"
        last = [piece for piece in before if not piece.text.isspace()][-1:]
        return _roles(last) == {"number"} and [each.role for each in bracket].count("number") > 1
    opens_with_bracket = before[:1] == bracket[:1]  # "(ab, count 2), (bc, count 4)"
    follows_entries = _items(before) and not (opens_with_bracket and _has_words(before))
    return bool(
        _roles(bracket) & {"against", "nothing"} or (follows_entries and _has_words(bracket))
    )


def _is_nothing(clause: Sentence) -> bool:
    signs = "".join(piece.text for piece in clause if not piece.text.isspace())
    has_sign = any(sign in signs for sign in ("∅", "{}"))
    return (has_sign or "nothing" in _roles(clause)) and not {"unknown", "item"} & _roles(clause)


def _items(clause: Sentence) -> int:
    return sum(piece.role == "item" for piece in clause)


def _roles(clause: Sentence) -> set[str]:
    return {piece.role for piece in clause}
