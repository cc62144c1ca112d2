"""In the cases, ~ is a line break. In the baskets, + parts items and / parts baskets."""

import shlex

import pytest

from tracer.data.reading import Ambiguous, as_flags, read, read_text
from tracer.words.catalogue import TracerError


def baskets(text, **options):
    return " / ".join("+".join(each) for each in read(text.replace("~", "\n"), **options))


def summary(text, **options):
    return " ".join(read(text.replace("~", "\n"), **options).description())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("b c g / a b d e f", "b+c+g / a+b+d+e+f"),
        ("a, b / b,a", "a+b / a+b"),
        ('Trip,Goods bought~A,"x, y"~B,"y, z"', "x+y / y+z"),
        ("soap~tea, jam~tea~jam", "soap / jam+tea / tea / jam"),
        ("Film,Actors~F1,x;y~F2,y;z", "x+y / y+z"),
        ('Outing,Eaten~A,"x, y"~B,z~C,w~D,z', "x+y / z / w / z"),
        ("Meal,Dishes~1,x,y~2,y,z~3,x", "x+y / y+z / x"),
        ("food1,food2,food3~a,b~b,c,a", "a+b / a+b+c"),
        ("Student   Courses~Ann   x, y~Bob   y, z", "x+y / y+z"),
        ('Ann,"x, y"~Bob,"y, z"', "x+y / y+z"),
        ("beer, nuts, jam~milk, tea~milk", "beer+jam+nuts / milk+tea / milk"),
        (",0,1,2~0,x,y,~1,y,z,w~2,x,,", "x+y / w+y+z / x"),
        ("id,x~1,\"frozenset({'a', 'b'})\"~2,frozenset()", "a+b / "),
        ("id,x~1,['a' 'b c']~2,['a']", "a+b c / a"),
        ('{"a":{"0":true,"1":false},"b":{"0":true,"1":true}}', "a+b / b"),
        ('{"columns":["a","b"],"index":[0,1],"data":[[1,1],[0,1]]}', "a+b / b"),
        ("    items~[1] {x,y}~[2] {y}", "x+y / y"),
        ('"V1","V2"~"a",NA~"b","a"', "a / a+b"),
        (
            '"age" "sex"~"1" "old" "m"~"2" "new" "m"~"3" "old" "w"',
            "age=old+sex=m / age=new+sex=m / age=old+sex=w",
        ),
        ("Row Labels,x,y,Grand Total~1,1,1,2~2,,1,1~Grand Total,1,2,3", "x+y / y"),
        ("주문번호,상품명,수량~1,빵,1~1,잼,1~1,소계,2~2,빵,1~소계,,1", "빵+잼 / 빵"),
        ("Database D~TID Items~100 1 3 4~200 2 3", "1+3+4 / 2+3"),
        ("Exercise 3~T1: {x, y},~T2: {y}.", "x+y / y"),
        ("a) x, y~b) y", "x+y / y"),
        ("Q1=yes,Q2=no~Q1=no,Q2=no", "Q1=yes+Q2=no / Q1=no+Q2=no"),
        ("T1: (0, 10], a~T2: (0, 10], Tea (green, big)", "(0, 10]+a / (0, 10]+Tea (green, big)"),
        ("Tea (green), fun :)~Tea (green)", "fun :)+Tea (green) / Tea (green)"),
        ("Order,Item,Price~1,x,#DIV/0!~1,y,2", "x+y"),
        ("a b / b c~a c / a b c /~c", "a+b / b+c / a+c / a+b+c / c"),
        ("milk, salt / pepper~jam, milk", "milk+salt / pepper / jam+milk"),
        ("a b/b c", "a+b / b+c"),
        ("a,b; b,c", "a+b / b+c"),
        ("a;b;c", "a+b+c"),
        ("1 2 / 2 3 / 3 4", "1+2 / 2+3 / 3+4"),
        ("x y / x / x y", "x+y / x / x+y"),
        ("a b / c d / c d / c e / f d / f e", "a+b / c+d / c+d / c+e / d+f / e+f"),
        ("whole milk, tea / rolls/buns, tea", "tea+whole milk / rolls/buns+tea"),
        ("{a,b}, {b,c}", "a+b / b+c"),
        ("{a, b}~{}~{b}", "a+b /  / b"),
        ("data = [['Milk', 'Egg'],~  ['Milk']]", "Egg+Milk / Milk"),
        ("```python~[['a', 1.5], ['a']]~```", "1.5+a / a"),
        ("T1={a,b}, T2={b}", "a+b / b"),
        ("Ann: milk, tea~Bob: milk", "milk+tea / milk"),
        ("• a, b~• b", "a+b / b"),
        ("TID~Items~10~Beer, Nuts~20~Beer", "Beer+Nuts / Beer"),
        ("1~1 2~2~1 3", "1 / 1+2 / 2 / 1+3"),
        ("Item(s),Item 1,Item 2~2,a,b~1,a,~1,b,~2,b,c", "a+b / a / b / b+c"),
        ("T1 a b / T2 b / T3", "a+b / b / "),
        ("I1 I2~I2 I4~I3 I2", "I1+I2 / I2+I4 / I2+I3"),
        ("item1,item2~item2,item3", "item1+item2 / item2+item3"),
        ("TID Items~100 1 3~200 2 3", "1+3 / 2+3"),
        ("| TID | Items |~|---|---|~| 1 | a, b |~| 2 | b |", "a+b / b"),
        ("NA,null~007,1.10", "NA+null / 007+1.10"),
        ("NA~null~007~1.10", "NA / null / 007 / 1.10"),
        ('#let,a"b~a:b,=1+1~a|b', '#let+a"b / =1+1+a:b / a|b'),
        ("ticket,popcorn~popcorn~date", "popcorn+ticket / popcorn / date"),
        ('"a,b"~"b"', "a+b / b"),
        ('"Smith, J" ,tea~milk,tea', "Smith, J+tea / milk+tea"),
        ("'a','b'~'b'", "a+b / b"),
        ("0,1~milk,tea~tea,", "milk+tea / tea"),
        ("sep=;~# Exported today~TID;Items~1;a, b~2;b", "a+b / b"),
        ("Sales,,~,,~TID,a,b~1,1,0~,,~2,1,1~Total,2,1", "a / a+b"),
        ("a,b,c~1,0,2~,1,1~0,0,0", "a+c / b+c / "),
        ("a b c~T1 1 0 1~T2 0 1 1", "a+c / b+c"),
        ("1,0,1~0,1,1", "1+3 / 2+3"),
        ("ticket,cola~1,0~0,1", "ticket / cola"),
        ("who,milk,tea~Ann,x,~Bob,x,x~Cy,,", "milk / milk+tea / "),
        ("거래,우유,빵~1,O,X~2,O,X", "우유 / 우유"),
        ("1,milk~1,tea~2,milk", "milk+tea / milk"),
        ("id,item,qty~1,milk,2~1,tea,0~2,,1", "milk / "),
        ("Order,Item~T1,a~t1,b~T1,a~Order,Item~T2,a", "a+b / a"),
        ("Order,SKU,Product~1,A7,milk~1,B2,tea~2,A7,milk", "milk+tea / milk"),
        ("Bill;Item;Qty~1;HEART, RED;6~1;LAMP;1", "HEART, RED+LAMP"),
        ("@CONVERTED_FROM_TEXT~@ITEM=1=red tea~@ITEM=2=jam~1 2~2", "jam+red tea / jam"),
        ('{"id": 1, "items": ["a", "b"]}~{"id": 2, "items": [1.10]}', "a+b / 1.10"),
        ("@relation r~@attribute a {t}~@attribute b {t}~@data~{0 t}~{1 t}", "a / b"),
        (
            "@relation r~@attribute a {t}~@attribute n {1,2} % x~@data~t,1~?,2",
            "a+n=1 / n=2",
        ),
    ],
)
def test_text_is_read_without_a_question(text, expected):
    assert baskets(text) == expected


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("100 1 3~200 2~300 1", ["1+3 / 2 / 1", "1+3+100 / 2+200 / 1+300"]),
        ("1,5~1,6~2,5~2,7", ["5+6 / 5+7", "1+5 / 1+6 / 2+5 / 2+7"]),
        ("ABD / BC", ["A+B+D / B+C", "ABD / BC"]),
        ("a b~a,c", ["a+b / a+c", "a b / a+c"]),
        ("TID,Items~1,ice cream~2,jam", ["cream+ice / jam", "ice cream / jam"]),
        ('Recipe,Needs~soup,"x, y"~pie,"y, z"', ["x+y / y+z", "Needs / x+y / y+z"]),
        ("Outing: Eaten~Mon: x, y~Tue: y", ["x+y / y", "Eaten / x+y / y"]),
        ('Shopping~"x,y"~y', ["x+y / y", "Shopping / x+y / y"]),
        ("Shopping~x, y~y, z", ["x+y / y+z", "Shopping / x+y / y+z"]),
        (
            "Mo,x~Tu,x~We,x,y~Th,y~Fr,y",
            ["x / x / x+y / y / y", "Mo+x / Tu+x / We+x+y / Th+y / Fr+y"],
        ),
        ("Sales~~a,b~a", ["a+b / a", "Sales / a+b / a"]),
        ("jam,tea~,tea~jam,", ["tea / jam", "jam+tea / tea / jam"]),
        ("id,item,qty~1,a,2~1,b,-1", ["a+b", "a"]),
        ("Receipt,Date,Item~1,2024-03-01,a~1,2024-03-02,b", ["a / b", "a+b"]),
        ("TID,Item1,Item2~1,a,b~1,c,", ["a+b / c", "a+b+c"]),
        ("a,b,sex~1,0,M~0,1,F~1,1,M~0,1,F", ["a / b / a+b / b", None]),
    ],
)
def test_each_offered_reading_gives_what_it_says(text, readings):
    with pytest.raises(Ambiguous) as question:
        baskets(text)
    for reading, expected in zip(question.value.readings, readings, strict=True):
        found = baskets(text, **reading.options)
        assert found == expected if expected else "sex=M" in found


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (" ~ ", {}, "empty"),
        ("T1: {tea, milk~T2: {tea}", {}, "Line 1 has a bracket without its partner"),
        ("T1: [a]~T2: a, b]", {}, "Line 2 has a bracket"),
        ("{a, b}~{a, c~{b}", {}, "Line 2 has a bracket"),
        ("a~a, Tea (green, big)", {}, "Line 2 has a bracket"),
        ("T1: x, y~T2: y,~z~T3: x", {}, "Line 3 has no id"),
        ("Order,Item~1,x~1,#N/A", {}, "Line 3 has the spreadsheet error #N/A in column Item"),
        ("TID,Items", {}, "header .* but no basket"),
        ('a,b~c,"d~e,f', {}, "quotation mark on line 2"),
        ('id,item~1,"a~b"~~,c~2,a~2,b', {}, "Line 5 has no basket id.*fill_down=True"),
        ("id,item~1,a~1,b, c~2,a~2,b~", {"layout": "long", "item": "item"}, "Line 3 has more"),
        ("id,item,qty~1,a,1~1,b,1~2,a", {}, "cut short: line 4"),
        ("id,item~5.36E+11,a~5.36E+11,b", {}, "rounded the ids"),
        ("a,b,c~1,0,1~0,oops,1~1,1,0~1,0,0", {}, "Line 3 has oops in column b"),
        ("age,job~23,a~45,b~31,a", {}, 'pandas.cut.*ignore="age"'),
        ('[["a", "b"],~["b"', {}, "JSON is damaged or cut short at line 2"),
        ("@relation r~@attribute a {0,1}~@data~1~7~0", {}, "ARFF .* line 5"),
        ("id,item~1,a", {"item": "name"}, "no column name. The columns are id and item"),
        ("a b", {"baskt": 1}, "Did you mean basket"),
        ("a b", {"header": "no"}, "header=True"),
        ("a b", {"layout": "wide"}, '"onehot"'),
    ],
)
def test_bad_input_names_its_cause_in_both_languages(text, options, message):
    with pytest.raises(TracerError, match=message):
        baskets(text, **options)
    with pytest.raises(TracerError, match=r"[가-힣]"):
        baskets(text, lang="ko", **options)


def test_spellings_are_merged_under_the_commonest_unless_kept():
    text = "Milk,café~milk,cafe\u0301~milk"
    assert baskets(text) == "café+milk / café+milk / milk"
    assert "keep_case=True" in summary(text)
    assert len(read(text.replace("~", "\n"), keep_case=True).items) == 4


def test_a_blank_row_of_marks_is_skipped_aloud_unless_kept():
    text = "a,b~x,x~,~x,~"
    assert baskets(text) == "a+b / a"
    assert "Skipped 1 blank row; keep_blank_rows=True" in summary(text)
    assert baskets(text, keep_blank_rows=True) == "a+b /  / a"


def test_what_looks_like_a_slip_can_be_kept():
    assert baskets("T1: {a, b~T2: b", item_separator=",") == "b+{a / b"
    assert baskets("V1,V2~a,NA~b,a", item_separator="none") == "a+NA / a+b"


def test_merged_cells_can_be_filled_down():
    assert baskets("id,item~1,a~,b~2,a", fill_down=True) == "a+b / a"


def test_the_summary_names_the_columns_and_what_was_tidied():
    said = summary("Order,Item,Qty,Shop~1,a ,1,X~1,a,1,X~2,b,-1,X", item="2")
    for part in ("column Order", "column Item", "Ignored columns: Shop", "negative", "trimmed"):
        assert part in said
    assert "1 repeat" in said


def test_readings_keep_the_given_options_and_can_be_written_as_flags():
    text = "Member no,Date,It's\n1,2024-03-01,a\n1,2024-03-02,b"
    with as_flags(), pytest.raises(Ambiguous) as question:
        read(text, item="It's", keep_case=True)
    flags = shlex.split(str(question.value).splitlines()[1].split("   (")[0])
    assert flags == [
        *("--item", "It's", "--keep-case", "--layout", "long"),
        *("--basket", "Member no", "--basket", "Date"),
    ]


def test_typed_text_is_never_a_path():
    assert list(read_text("sales.csv")) == [("sales.csv",)]


def test_baskets_down_the_columns_are_not_taken_for_categories():
    with pytest.raises(TracerError, match="each basket is a row"):
        baskets("T1,T2,T3~milk,milk,jam~bread,eggs,milk~,jam,")


def test_a_column_of_pandas_arrays_saved_as_text_reads_as_lists():
    cell = '"<StringArray>~{}~Length: 2, dtype: str"'
    text = f"Order,Item~1,{cell.format(['a', 'b'])}~2,{cell.format(['a', 'c'])}"
    assert baskets(text) == "a+b / a+c"


@pytest.mark.parametrize("option", ["skip", "sheet", "basket", "header"])
def test_an_absurdly_long_number_in_an_option_is_refused(option):
    for number in (10**5000, -(10**5000), [10**5000]):
        with pytest.raises(TracerError, match="too long a number"):
            read("a,b\nb,c\n", **{option: number})


@pytest.mark.parametrize("lines", [10**30, "9" * 5000], ids=["number", "text"])
def test_more_lines_to_skip_than_any_file_has_are_refused(lines):
    with pytest.raises(TracerError, match="skip cannot be"):
        read("a,b\nb,c\n", skip=lines)


def test_a_literal_with_a_number_too_long_to_print_is_refused():
    with pytest.raises(TracerError, match="damaged"):
        read(f"[[0x{'f' * 5000}, 'a'], ['a']]")
