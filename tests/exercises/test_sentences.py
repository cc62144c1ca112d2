"""An answer is read inside an ordinary sentence, in either language, and is never guessed at."""

import itertools

import pytest

import tracer
from tracer.exercises.questions import KINDS

FIVE = tracer.example(join="prefix")
BEER = tracer.example("beer-diapers")
MONKEY = tracer.example("han-monkey")
DIGITS = tracer.example("agrawal-srikant")
SHOP = tracer.apriori([["우유", "빵"], ["우유", "빵", "차"], ["우유", "차"]], min_count=2)
ALPHABET = tracer.apriori("a s o f / a s o f / i n / i n", min_count=2)
GIVEN = tracer.apriori_gen([{1, 2, 3}, {1, 2, 4}, {1, 3, 4}, {1, 3, 5}, {2, 3, 4}])
CEREAL = tracer.FourCounts(2000, 1000, 1750, 250)

# Each question, with answers that are right, that are wrong, and that must be asked about.
CASES = {
    "a count of 3": (
        FIVE.question("count", itemset="b, e"),
        """3 out of 5 | 3 of the 5 baskets | 3 baskets out of 5 | It is in 3 baskets. | 3 times
        | 3 (60%) | 60% (3) | count({b,e}) = 3 | 3 (baskets 2, 4, 5) | 3, so it is frequent
        | 3 ≥ 2 | 3, because 2, 4 and 5 hold it | count = 3, support = 60% | Answer: 3
        | 3번 | 3회 | 3개입니다. | 5개 중 3개 | 정답은 3입니다 | 3개이므로 기준 2 이상입니다""",
        "2 out of 5 | 5 | 3/5 | 60% | It is 4, not 3 | 5개 중 2개",
        "3 or 4 | not 3 | more than 2 | 2, 4, 5 | 3이 아닙니다 | many",
    ),
    "a count in words": (
        FIVE.question("count", itemset="b, e"),
        """three | Three baskets | three out of five | three out of 5 | three (60%) | 세 개 | 셋이요
        | 다섯 개 중 세 개 | 5개의 장바구니 중 3개 | The two items appear together in 3 baskets
        | the one I get is 3 | 네, 3개입니다
        | 60% (3 baskets) | 3, i.e. 60% | 3/5 baskets | 5-2
        | Out of 5 baskets, 3 contain both | Of the five, 3 hold b and e""",
        "two | twice | thirteen | twenty-three | 열세 개 | 네 개 | four out of five",
        """two or three | 2~3 | 2-3 | 3 (or 4) | 3(아니면 4) | 3 아니면 4 | 두세 개 | three hundred
        | I don't think it is 3 | anything but 3 | 3 baskets, 2 of them with c | 3은 아님""",
    ),
    "a count, with the baskets that it comes from": (
        FIVE.question("count", itemset="b, e"),
        """It appears in baskets 2, 4 and 5, which makes 3 | 3: baskets 2, 4, 5
        | 2번, 4번, 5번 장바구니 총 3개 | 3 as both appear in 2, 4, 5 | It is in 3, 60%""",
        "2: baskets 3 and 4 | basket 3, so 1",
        "baskets 2, 4 and 5 | in 2, 3 | basket 3",
    ),
    "a lift among its working": (
        tracer.question(CEREAL, "lift"),
        """conf = 0.667, sup(Y) = 0.75, lift = 0.89 | 신뢰도 0.667, 지지도 0.75, 향상도는 0.89
        | Lift is 0.89, meaning X makes Y 11% less likely | conf = 2/3, sup = 3/4, and 8/9""",
        "conf = 0.89, lift = 0.667",
        "lift = 0.89, 1.125 | lift = 0.89, lift = 1.125 | lift = 0.89, or maybe it is 1.125",
    ),
    "a join, with what was joined": (
        tracer.question(GIVEN, "joined"),
        """123+124=1234, 134+135=1345 | 1234 (123 + 124), 1345 (134 + 135)
        | {1,2,3} ⋈ {1,2,4} -> {1,2,3,4}; {1,3,4} ⋈ {1,3,5} -> {1,3,4,5}""",
        "123+124=1234 | 123+124=1234, 134+135=1345, 124+134=1245",
        "1234; pruned: 1345",
    ),
    "candidates, beside what was left out": (
        FIVE.question("candidates", k=3),
        """bce bcf bcg bef cef; pruned: beg bfg ceg cfg | bce bcf bcg bef cef. I dropped beg.
        | beg, bfg, ceg, cfg를 제외한 bce bcf bcg bef cef | bce bcf bcg bef cef; C4: bcef""",
        "bce bcf bcg bef; pruned: cef beg bfg ceg cfg",
        "bce bcf; bcg bef cef, beg is pruned | pruned: beg, kept: bce | beg 빼고",
    ),
    "one count for several itemsets": (
        FIVE.question("frequent", k=1, counts=True),
        """a:2, b:5, c:4, e,f,g: 3 each | a 2, b 5, c 4, e f g 각각 3번 | a:2 (2, 3) b5 c4 e3 f3 g3
        | a:2 b:5 c:4 e:3, f and g both with count 3 | a2 b5 c4 e3 f3 g3 are frequent, d is not""",
        "a:2, b:5, c, e, f, g: 3 each",
        "a:2, b:5, c:4, e, f, g: 3",
    ),
    "an association, with its reason": (
        tracer.question(CEREAL, "association"),
        "negatively associated, lift 0.89 | ③ | lift < 1 so negative",
        "independent | ②",
        "negative or independent",
    ),
    "the one itemset of L_4": (
        FIVE.question("frequent", k=4),
        "bcef 한 개입니다 | bcef with count 2",
        "bcef with count 1 | bcef appears once | bcef 한 번",
        "bcef or bceg",
    ),
    "rules in words": (
        FIVE.question("rules", itemset="cef"),
        """if c and e then f; if c and f, then e | R1: ce->f; R2: cf->e
        | ce이면 f, cf를 사면 e를 산다""",
        "if f then c and e; if c and f then e",
        "if c and e",
    ),
    "a share in words": (
        FIVE.question("confidence", rule="b e -> c"),
        "two thirds | two out of three | 삼분의 이 | sixty-seven percent | [2/5]/[3/5] | 1-1/3",
        "half | a third | three quarters | 절반",
        "more than half | 0.67 (or 0.5) | 60-70% | 0.6~0.7",
    ),
    "21 pairs": (
        FIVE.question("possible_itemsets", k=2),
        "twenty-one | 스물한 개 | 7C2 = 21 | 7!/(2!5!) = 21 | With 7 items there are 21",
        "twenty | 7C2 = 42",
        "7C2",
    ),
    "L_1, with remarks": (
        FIVE.question("frequent", k=1),
        """a b c e f g (d has count 1) | a b c e f g (d는 1번뿐) | a b c e f g (ignoring d)
        | a, b, c, e, f, g 총 6개 | a, b, c, e, f, g (6개) | a b c e f g (min count 2)
        | There are six: a b c e f g | C1: a b c d e f g; L1: a b c e f g
        | a twice, b five times, c 네 번, e, f, g | (a, count 2), (b, count 5), c e f g""",
        "a b c e f g (also d) | a b c e f g: 2 | L1: a b c; C1: a b c e f g",
        """a b c e f g. d appears only once. | d 빼고 전부 | everything but d
        | a b c e f 또는 g | a b c e f g (or d) | a b c e f g are wrong | a:3 2 b c e f g""",
    ),
    "pruned itemsets that share their reasons": (
        FIVE.question("pruned", k=3, subsets=True),
        """beg, bfg, ceg, cfg are pruned because eg and fg are not in L2
        | eg, fg가 빈발하지 않으므로 beg, bfg, ceg, cfg 제거
        | beg, ceg (eg missing); bfg, cfg (fg missing)
        | beg: be and bg are in L2 but eg is not; bfg (fg); ceg (eg); cfg (fg)
        | beg (joined from be and bg) because eg is missing; bfg (fg); ceg (eg); cfg (fg)""",
        "beg (fg), bfg (eg), ceg (eg), cfg (fg) | beg bfg ceg cfg because eg, fg and bg are absent",
        "beg bfg ceg cfg because eg is not in L2",
    ),
    "rules with other numbers beside them": (
        FIVE.question("rules", itemset="cef"),
        """ce->f (confidence 100%, support 40%), cf->e (conf 1.0, lift 1.67)
        | ce->f (신뢰도 100%, 지지도 40%), cf->e 모두 신뢰도 70% 이상
        | ce->f, cf->e. The others are below 70%. | ce->f (1.0 > 0.7), cf->e (min conf 70%)
        | ce->f: count(cef)/count(ce) = 2/2; cf->e: count(cef)/count(cf) = 2/2""",
        "ce->f (confidence 40%, support 100%), cf->e | ce->f, cf->e (50%)",
        "ce->f or cf->e",
    ),
    "a minimum count of 3": (
        BEER.question("threshold"),
        """at least 3 baskets | 50% of 5 = 2.5, rounded up to 3 | 2.5 -> 3 | ≥ 3 | 3 or more
        | ceil(2.5) = 3 | 0.5 × 5 = 2.5, so 3 | 3개 이상 | 2.5를 올림하면 3 | minimum count is 3""",
        "50% of 5 | 2.5 ≈ 2 | at least 2",
        "2 or 3",
    ),
    "a support of 2/5": (
        FIVE.question("support", itemset="a, b"),
        """2/5(40%) | 2 out of 5 | 2 in 5 | 2 (40%) | 0.4입니다 | 5분의 2 | 40프로 | 2 divided by 5
        | The support of {a,b} is 40%. | 지지도는 0.4예요 | 2/5 × 100 = 40% | 2/5 = 0.4, or 40%
        | support is 0.4 and confidence is 1 | s = 40%, c = 100%""",
        "2 | 0.6 (0.4 is too low) | 3/5 = 0.6",
        "0.4 or 0.6 | 0.6 (0.4) | support is 0.4, or it is 1",
    ),
    "a confidence of 2/3": (
        FIVE.question("confidence", rule="b e -> c"),
        """2/3 = 0.7 | 0.67, which is below 0.7 | about 67% | conf(be -> c) = 0.4/0.6 | 약 0.67
        | 0.67 < 0.7, so it is not strong | 0.67이므로 0.7보다 작습니다 | ⅔
        | Since 2 of the 3 baskets hold c, it is 0.67""",
        "2/3 = 0.57 | about 0.7 | 3/2",
        "above 0.6 | 0.67 or 1.5 | 2/0 | 9^9^9^9 | √(-1) | 2/3/0",
    ),
    "a lift of 8/9": (
        tracer.question(CEREAL, "lift"),
        """0.667/0.75 | (2000/3000)/(3750/5000) | 약 0.89 | 0.67/0.75 = 0.893 | 66.7% / 75%
        | (2,000 × 5,000) ÷ (3,000 × 3,750) | 0.4/(0.6*0.75) | 0.89, which is less than 1
        | lift = 0.89 < 1 | 0.89 (negative) | 향상도는 0.89로 1보다 작다""",
        "0.6/0.75 | 0.9 | 0.75/0.667 | 0.7/0.75",
        "< 1 | 1보다 작다",
    ),
    "127 itemsets": (
        FIVE.question("possible_itemsets"),
        "2^7 - 1 | 2⁷ − 1 = 127 | 127가지 | There are 127 itemsets.",
        "2^7 | 2⁷",
        "2^n - 1 = lots or 128",
    ),
    "a negative association": (
        tracer.question(CEREAL, "association"),
        """The answer is C. | C번 | 정답은 C입니다 | C, because the lift is 0.89 | option c
        | a negative association | They are negatively correlated | less often
        | It's C | C - negative | C (lift < 1) | C 같아요""",
        "A | positive | more often",
        "not positive | A or C | C (or A) | A. negative | often | neg",
    ),
    "C_3 of the five": (
        FIVE.question("candidates", k=3),
        """The candidates are bce, bcf, bcg, bef and cef. | C3 is bce bcf bcg bef cef
        | bce bcf bcg bef cef (beg is pruned, as eg is not in L2) | So C3 = bce bcf bcg bef cef
        | bce bcf bcg bef cef because eg and fg are not frequent
        | I think we obtain {b,c,e}, {b,c,f}, {b,c,g}, {b,e,f}, {c,e,f} after pruning!
        | eg and fg are infrequent, so bce, bcf, bcg, bef, cef | bce bcf bcg bef cef but not beg
        | 후보는 bce, bcf, bcg, bef, cef입니다 | C3는 bce와 bcf, bcg, bef 그리고 cef""",
        "The candidates are bce and bcf. | bce bcf bcg bef but not cef | there are none",
        "bce bcf bcg bef cef, beg is pruned | bce bcf bcg bef cez | no idea | 모르겠습니다",
    ),
    "L_3 of the five, with counts": (
        FIVE.question("frequent", k=3, counts=True),
        """bce is in 2 baskets, bcf in 2, bcg in 3, bef in 3 and cef in 2
        | bce (count 2), bcf (count 2), bcg with a count of 3, bef: 3 out of 5, cef 2/5(40%)
        | bce 2번, bcf 2번, bcg 3번, bef 3번, cef 2번입니다
        | bce:2 bcf:2 bcg:3 bef:3 cef:2. beg is infrequent.""",
        "bce is in 3 baskets, bcf in 2, bcg in 3, bef in 3 and cef in 2",
        "bce:2 bcf:2 bcg:3 bef:3 cef:2 beg:1 (infrequent)",
    ),
    "an empty L_5": (
        FIVE.question("frequent", k=5),
        """there are none | There is no frequent itemset. | It is empty. | L5 is empty | nothing
        | none, because bcef has nothing to join with | There aren't any | the empty set
        | 없습니다 | 하나도 없다 | 빈발 항목집합이 없습니다. | 공집합입니다 | 해당 없음
        | 존재하지 않습니다 | 0개 | L5 is empty, so the algorithm stops""",
        "There is only abcef.",
        "I don't know | not empty | no clue | 자신 없음 | there are some",
    ),
    "a pruned itemset with its subset": (
        tracer.question(GIVEN, "pruned", subsets=True),
        """{1,3,4,5} because {1,4,5} is not frequent | 1345 (145 is infrequent)
        | {1,3,4,5} ({1,4,5}가 L3에 없음) | {1,3,4,5} is pruned, since {1,4,5} ∉ L3
        | 1345 because 145 and 345 are not in L_3 | 145 is not frequent, so 1345 is pruned
        | {1,4,5}가 빈발하지 않으므로 {1,3,4,5}를 가지치기합니다
        | We prune {1,3,4,5}: its subset {3,4,5} is missing. {1,2,3,4} is kept.""",
        "1345 because 134 is not frequent | Nothing is pruned. | 가지치기되는 것이 없습니다",
        "{1,3,4,5} is pruned",
    ),
    "strong rules": (
        FIVE.question("rules", itemset="cef"),
        """The strong rules are ce -> f and cf -> e. | c and e -> f, c and f -> e
        | ce -> f has confidence 1, cf -> e has confidence 100% | ce → f와 cf → e입니다
        | ce -> f (2/2 = 1 ≥ 0.7); cf -> e (2/2 = 1 ≥ 0.7); ef -> c is not strong""",
        "Only ce -> f is strong.",
        "ce -> f, cf -> e, ef -> c is weak",
    ),
    "words for items": (
        BEER.question("frequent", k=2),
        """The only frequent pair is Beer and Diaper. | {Beer, Diaper} is a frequent itemset
        | Obviously just {Beer, Diaper} | {Beer, Diaper} 하나뿐입니다""",
        "Beer and Diaper, Nuts and Eggs",
        "Beer and Daiper | {Beer, Diaper}, Nutz | {Beer, Caviar} | Beer Diaper, Beer Caviar",
    ),
    "Korean items": (
        SHOP.question("frequent", k=2),
        "우유와 빵, 우유와 차입니다 | 정답은 {빵, 우유}와 {우유, 차}예요",
        "우유와 빵",
        "우유와 빵집",
    ),
    "letters that spell words": (
        ALPHABET.question("frequent", k=2),
        "as of in af ao fs os | The pairs are {a,s}, {o,f}, {i,n}, {a,f}, {a,o}, {f,s}, {o,s}",
        "as of",
        "as of if it",
    ),
    "capitals that spell words": (
        MONKEY.question("frequent", k=3),
        "I think it is OKE | The only one is {E,K,O}. | OKE, because it is in 3 baskets",
        "It is KEY",
        "OKZ",
    ),
    "digits for items": (
        DIGITS.question("frequent", k=3, counts=True),
        "235 is in 2 baskets | {2,3,5} has count 2 | 235 with support 2 | {2,3,5}가 2번 나옵니다",
        "{2,3,5} has count 3",
        "235 is frequent",
    ),
}


def each(column):
    return [
        pytest.param(asked, answer.strip(), id=f"{name}: {answer.strip()}")
        for name, (asked, *answers) in CASES.items()
        for answer in answers[column].split("|")
    ]


@pytest.mark.parametrize(("asked", "answer"), each(0))
def test_a_right_answer_in_a_sentence_is_right(asked, answer):
    feedback = asked.mark(answer)
    assert feedback.score == 1, feedback


@pytest.mark.parametrize(("asked", "answer"), each(1))
def test_a_wrong_answer_in_a_sentence_is_wrong(asked, answer):
    feedback = asked.mark(answer)
    assert feedback.readable and feedback.score < 1, feedback


@pytest.mark.parametrize(("asked", "answer"), each(2))
def test_a_hedge_or_a_misspelling_is_asked_about(asked, answer):
    feedback = asked.mark(answer)
    assert not feedback.readable, feedback


def test_feedback_shows_how_the_answer_was_read():
    asked = tracer.apriori("E K / E K", min_count=2).question("itemsets")
    assert "read as: {E}, {K}\nYou left out {E,K}." in repr(asked.mark("E, K"))
    assert "read as: {E,K}\nYou left out {E} and {K}." in repr(asked.mark("EK"))
    assert "read as: 0.667/0.75 ≈ 0.889" in repr(tracer.question(CEREAL, "lift").mark("0.667/0.75"))


@pytest.mark.parametrize("lang", ["en", "ko"])
@pytest.mark.parametrize("name", ["five-baskets", "beer-diapers", "digits"])
def test_what_a_solution_prints_is_an_accepted_answer(name, lang):
    digits = tracer.apriori("1 3 4 / 2 3 5 / 1 2 3 5 / 2 5", 0.4, 0.7, lang=lang)
    trace = digits if name == "digits" else tracer.example(name, lang=lang)
    for kind in (*KINDS, "choice"):
        asked = trace.question(kind)
        for at, key in enumerate(asked.solution()):
            with asked.voice():
                *_, answer_line = type(asked.solution())((key,)).blocks()
            printed = [key.answer, answer_line]
            if key.part.shape in ("share", "number") or kind in ("count", "threshold", "choice"):
                printed.append(key.working[-1])
            for text in printed:
                answers = {**asked.answer, key.part.name: text} if len(asked.parts) > 1 else text
                feedback = asked.mark(answers)
                assert feedback.readable and feedback.marks[at].score == 1, (kind, text, feedback)


def test_a_lattice_is_read_as_a_key_lists_it():
    asked = tracer.apriori("a b / a b / c", min_count=2).question("lattice")
    typed = "F: {}, {a}, {b}, {a,b}; I: {c}; N: {a,c}, {b,c}, {a,b,c}"
    assert asked.mark([typed, "3/8", "1/8"]).score == 1


@pytest.mark.parametrize("kind", ["lift", "frequent", "rules", "association", "closed_lattice"])
@pytest.mark.parametrize(
    "answer",
    ["(" * 500, "1+" * 250 + "1", "a " * 100_000, " " * 29_000 + "?", 10**5000, object(), b"ab"],
    ids=["brackets", "sum", "long", "spaces", "huge", "object", "bytes"],
)
def test_nonsense_of_any_size_is_answered_and_earns_nothing(kind, answer):
    assert FIVE.question(kind).mark(answer).score == 0


def test_an_endless_list_is_not_read_to_its_end():
    assert "too long" in FIVE.question("frequent").mark(itertools.repeat("ab")).problem
