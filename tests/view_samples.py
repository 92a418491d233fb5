"""Documents for the tests of the views: long ones, odd ones, and ones full of markup."""

import random

from hypothesis import strategies as st

from argmine_lib.core.document import Document, Link, Unit, check
from argmine_lib.formats.examples import dialogue_of
from argmine_lib.views.examples import ferry_debate, orchard_essay

MARKUP = "</script><script>window.ran=1</script><img src=x onerror='window.ran=1'>\"{{ 6 * 7 }}{% x %}<!-- ]]> &amp;"
CONTROLS = "\x00\x1b\x7f\ud83d\u202e\uffff"
WORDS = ["the", "ferry", "harbour", "fares", "should", "never", "rise", "because", "islanders", "need", "work", "and"]


def long_debate(size, *, speakers=12):
    "Most relations join near neighbours, a few reach far, and the last locution attacks the first."
    rng = random.Random(0)
    turns, relations = [], []
    for n in range(1, size + 1):
        if n == 1 or rng.random() < 0.3:
            speaker = f"Speaker {rng.randrange(speakers)}"
        words = " ".join(rng.choices(WORDS, k=rng.randint(4, 24))).capitalize()
        turns.append((speaker, words, rng.choices(["Asserting", "Pure Questioning"], [12, 1])[0]))
        if 1 < n < size and rng.random() < 0.7:
            target = max(1, n - rng.choices([1, 2, 3, 7, 300], [55, 20, 12, 10, 3])[0])
            label = rng.choices(["inference", "rephrase", "conflict"], [4, 4, 2])[0]
            relations.append(Link(f"R{n}", "relation", label, (f"I{n}",), (f"I{target}",), rng.uniform(0.3, 1)))
    relations.append(Link("far", "relation", "conflict", (f"I{size}",), ("I1",), 0.9))
    return dialogue_of("A long evening", turns, relations)


def full_of(text, kind):
    "One of the examples with `text` in its name and in every id, label, speaker, time and wording."
    document = ferry_debate() if kind == "dialogue" else orchard_essay()
    document.name, document.text = text, document.text + text
    for unit in document.units:
        unit.id, unit.text, unit.start_time = unit.id + text, text, text
        unit.speaker, unit.label = unit.speaker and unit.speaker + text, unit.label and text
        unit.attributes[text] = text + "!"
    for link in document.links:
        link.id, link.label = link.id + text, link.label if link.label == "conflict" else text
        link.sources, link.targets = (tuple(end + text for end in ends) for ends in (link.sources, link.targets))
    return check(document)


@st.composite
def odd_documents(draw):
    "Any document that passes `check`: loops, cycles, missing ends, links on links, overlapping and empty spans."
    text = draw(st.text("ab é\n🌳<", max_size=20))
    units, links = [f"u{n}" for n in range(draw(st.integers(1, 9)))], [f"l{n}" for n in range(draw(st.integers(0, 12)))]
    span = st.tuples(st.integers(0, len(text)), st.integers(0, len(text))).map(lambda ends: tuple(sorted(ends)))
    ends = st.lists(st.sampled_from(units * 2 + links), max_size=3).map(tuple)
    confidence = st.none() | st.floats(0, 1)
    unit = {
        "kind": st.sampled_from(["locution", "proposition", "component"]),
        "text": st.text(max_size=8),
        "spans": st.lists(span, max_size=2).map(tuple),
        "label": st.sampled_from([None, "MajorClaim", "Claim", "Evidence"]),
        "attributes": st.sampled_from([{}, {"Stance": "For"}]),
        "speaker": st.sampled_from([None, "", "Imke", "Tomas"]),
        "confidence": confidence,
    }
    link = {
        "kind": st.sampled_from(["relation", "relation", "act", "transition"]),
        "label": st.sampled_from(["inference", "conflict", "rephrase", "Pure Questioning", ""]),
        "sources": ends,
        "targets": ends,
        "confidence": confidence,
    }
    return check(
        Document(
            "odd",
            draw(st.sampled_from(["dialogue", "prose"])),
            text,
            [draw(st.builds(Unit, st.just(name), **unit)) for name in units],
            [draw(st.builds(Link, st.just(name), **link)) for name in links],
        )
    )


def with_clauses():
    "A debate as a parser that finds its own units leaves it: a greeting and a whole turn belong to no unit."
    text = "Ada: Thanks 🌳. Keep the park, because children play there.\nBo: Good evening.\nBo: It is ugly.\n"

    def span(words):
        return text.index(words), text.index(words) + len(words)

    sentences = [("Ada", "Thanks 🌳."), ("Ada", "Keep the park, because children play there.")]
    sentences += [("Bo", "Good evening."), ("Bo", "It is ugly.")]
    turns = [[*span(words), who, f"00:0{n}", f"00:0{n + 1}"] for n, (who, words) in enumerate(sentences)]
    document = Document("park", "dialogue", text, meta={"turns": turns, "post": 2**63 + 1})
    for n, (who, words) in enumerate(
        [("Ada", "Keep the park"), ("Ada", "children play there"), ("Bo", "It is ugly")], 1
    ):
        document.units.append(Unit(f"L{n}", "locution", words, (span(words),), speaker=who, confidence=0.5 + n / 10))
        document.units.append(Unit(f"I{n}", "proposition", words, speaker=who))
        document.links.append(Link(f"Y{n}", "act", "Asserting", (f"L{n}",), (f"I{n}",), 0.9))
    document.links += [
        Link("T1", "transition", "Default Transition", ("L1",), ("L2",)),
        Link("T2", "transition", "Default Transition", ("L2",), ("L3",)),
        Link("R1", "relation", "inference", ("I2",), ("I1",), 0.696),
        Link("Y4", "act", "Arguing", ("T1",), ("R1",), 0.9),
        Link("R2", "relation", "inference", ("I3",), ("I2",), 0.3),
        Link("Y5", "act", "Arguing", ("T2",), ("R2",), 0.9),
    ]
    return check(document)


def texts(page, selector):
    "The words of each element that is shown."
    return [" ".join(text.split()) for text in page.locator(selector).locator("visible=true").all_text_contents()]


def notes(page):
    "What the small words after the passages say."
    return page.locator("#text .note").evaluate_all("notes => notes.map((note) => note.ariaLabel)")
