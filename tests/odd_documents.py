"Documents with any text, labels and ids, and with links of any shape."

from dataclasses import replace

from hypothesis import strategies as st

from argmine_lib.core.document import Document, Link, Unit, check

PIECES = [
    *"\\@#*_[]<>{}()/=.:,;+-'\"& \t\r\n\x00\x07\x1b\x7f\x85\u2028\ufeff\uffffaé1😀",
    *["===", "//", "/*", "<!--", ".A.", ":smile:", "]:", "} ", "----", "(1)", "constructor", "]]>", "word"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
optional = st.none() | texts
confidences = st.none() | st.floats(0, 1)
metas = st.sampled_from([{}, {"aif": {"schemeID": 7, "more": [None, 1.5, "é"]}}])


@st.composite
def documents(draw):
    text, ids = draw(texts), draw(st.lists(texts, unique=True, max_size=9))
    offsets = st.integers(0, len(text))
    units = st.builds(
        Unit,
        id=st.just(""),
        kind=st.sampled_from(["proposition", "component", "locution"]),
        text=texts,
        spans=st.lists(st.tuples(offsets, offsets).map(sorted).map(tuple), max_size=2).map(tuple),
        label=optional | st.just("MajorClaim"),
        attributes=st.dictionaries(st.just("Stance") | texts, st.just("For") | texts, max_size=2),
        speaker=optional,
        start_time=optional,
        end_time=optional,
        confidence=confidences,
        meta=metas,
    )
    document = Document(draw(texts), draw(st.sampled_from(["dialogue", "prose"])), text, meta=draw(metas))
    for name in ids[::2]:
        unit = draw(units)
        words = "".join(text[start:end] for start, end in unit.spans) if unit.spans else unit.text
        document.units.append(replace(unit, id=name, text=words))
    for name in ids[1::2]:
        kind = draw(st.sampled_from(["relation", "relation", "act", "transition"]))
        label = draw(st.sampled_from(["inference", "attacks", "rephrase"]) | texts)
        ends = st.lists(st.sampled_from(ids), max_size=3).map(tuple)
        document.links.append(Link(name, kind, label, draw(ends), draw(ends), draw(confidences), draw(metas)))
    return check(document)
