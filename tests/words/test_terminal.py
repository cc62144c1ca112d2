import io
import sys

import pytest

import tracer


@pytest.mark.parametrize(("encoding", "arrow"), [("cp949", "⇒"), ("cp1252", "=>"), ("ascii", "=>")])
def test_printing_gives_the_text_in_any_encoding(encoding, arrow, monkeypatch):
    trace, printed = tracer.example(), io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed, encoding, write_through=True))
    print(trace.why("b, c -> g"), trace.why("e -> c"), *trace.steps, trace.measures("b -> c"))
    print(tracer.example(lang="ko").why("a"))
    text = printed.getvalue().decode(encoding)
    assert f"{{b,c}} {arrow} {{g}}" in text and "~ 0.667" in text
    assert ("트랜잭션" in text) == (encoding == "cp949")
    assert "⇒" in str(trace.why("b, c -> g"))
