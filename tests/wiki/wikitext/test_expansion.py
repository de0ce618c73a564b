import math
from datetime import date

import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikivec.wiki.site import Site
from wikivec.wiki.wikitext import Cleaner, expansion, read_definitions
from wikivec.wiki.wikitext.expression import evaluate
from wikivec.wiki.wikitext.syntax import Call, parse


def clean(wikitext, language="en", rules=None, **pages):
    site = Site(language)
    definitions = read_definitions({f"Template:{name}": text for name, text in pages.items()}, site)
    return Cleaner(site, "simplified", rules, definitions, date(2026, 3, 9)).clean("Green River", wikitext)


@pytest.mark.parametrize(
    ("definition", "arguments", "text"),
    [
        ("{{{1}}}-{{{2|b}}}-{{{n|{{{1}}}}}}", "|a", "a-b-a"),
        ("({{{1}}})({{{n}}})", "| a | n = b ", "( a )(b)"),
        ("{{{1}}}/{{{2}}}", "|[[x|y]]|2=c=d", "y/c=d"),
        ("{{{{{{1}}}}}}{{{{{2}}}|z}}", "|n|nowrap|n=y", "yz"),
        ("a<noinclude>b</noinclude><includeonly>c</includeonly><!-- d --><noinclude>e", "", "ac"),
        ("a<onlyinclude>b</onlyinclude>c<onlyinclude>d</onlyinclude>", "", "bd"),
        ("{{#if:{{{1|}}}|yes|no}}{{#if:{{{9}}}| a=b }}", "| ", "noa=b"),
        ("{{#ifeq:01|1.0|same|not}}{{#ifeq:a|A|same|not}}", "", "samenot"),
        ("{{#switch:{{{1}}}|a|b=1|c=2}}{{#switch:x|a=1|#default=3|b=2}}{{#switch:x|a=1|4}}", "|a", "134"),
        (
            "{{#expr:(1+2)*3^2/4 round 1}} {{#ifexpr:2>1 and not 0|y|n}} {{#iferror:{{#expr:1/0}}|e}}",
            "",
            "6.8 y e",
        ),
        (
            "{{ucfirst:{{lc:ABC}}}} {{padleft:7|3}} {{formatnum:1,000|R}} {{#titleparts:a/b/c|1|2}}",
            "",
            "Abc 007 1000 b",
        ),
        (
            "{{PAGENAME}} {{CURRENTYEAR}} {{#time:j F Y|1950-05-03}} {{#language:fr}}",
            "",
            "Green River 2026 3 May 1950 French",
        ),
        ("{{#ifexist:Template:T|y|n}}{{#ifexist:Template:U|y|n}}{{{{{|safesubst:}}}#if:1|z}}", "", "ynz"),
        ("a{{#tag:ref|b}}<ref>{{{1}}}</ref>[[Category:C]][[File:d.png|e]]__NOTOC__", "|x", "a"),
        ('a<span style="display: none">b<span>c</span>d</span><sup>[[Help:X|[1]]]</sup>', "", "a"),
        ('{{{1}}}<sup class="noprint Inline-Template">[<i>who?</i>]</sup>', "|some", "some"),
        ('a<div class="hatnote">b</div><small>[[Help:X|?]]</small>', "", "a"),
        ("a{{#invoke:Check for unknown parameters|check}}[[Category:{{#invoke:X|y}}]]", "", "a"),
    ],
)
def test_a_definition_gives_its_prose(definition, arguments, text):
    article = clean(f"< {{{{t{arguments}}}}} >", T=definition)
    assert (article.text, article.holes, article.faults) == (f"< {text} >", [], [])


@pytest.mark.parametrize(
    ("language", "definition"),
    [
        ("zh", "{{#如果:1|{{#开关:x|a=b|#默认={{页面名称}}}}}}"),
        ("ja", "{{#もし:1|{{#切り替え:x|#既定={{ページ名}}}}}}"),
        ("nl", "{{#als:1|{{#schakelen:x|#standaard={{PAGINANAAM}}}}}}"),
    ],
)
def test_functions_have_names_in_the_wikis_language(language, definition):
    assert clean("a {{t}}", language, T=definition).text == "a Green River"


def test_rules_win_over_definitions_also_past_a_redirect():
    pages = {"Nowrap": "wrong", "Mine": "wrong", "Alias": "#REDIRECT [[Template:Mine]]", "T": "{{alias|c}}"}
    assert clean("{{nowrap|a}}: {{alias|b}} {{t}}", rules={"mine": "({1})"}, **pages).text == "a: (b) (c)"


def test_one_languages_rule_is_not_applied_to_anothers_template():
    assert clean("le {{date|3|mai|1950}}", "fr", Date="{{#invoke:Date|modeleDate}}").text == "le 3 mai 1950"
    italian = clean("il {{date|3|maggio|1950}} e", "it")
    assert (italian.text, italian.holes) == ("il e", ["Date"])
    # The Chinese Wikipedia copies English templates, so their rules serve where its own cannot be read.
    assert clean("于{{ship|甲|乙}}", "zh", Ship="{{{2}}}号").text == "于乙号"
    assert clean("于{{ship|甲|乙}}", "zh", Ship="{{#invoke:Ship|main}}").text == "于甲 乙"


def test_holes_are_counted_apart_from_boxes():
    pages = {"Lua": "about {{#invoke:X|y}}", "Box": '{| class="infobox"\n|{{{1}}}\n|}', "Hat": ":''See a''"}
    article = clean("{{top}}\nIt is {{lua}} long{{sfn|a}}, {{missing}} wide.{{box|x}}{{hat}}", **pages)
    assert article.text == "It is long, wide."
    assert (article.holes, article.dropped_templates) == (["Lua", "Missing"], ["Sfn", "Top", "Box", "Hat"])


def test_no_definition_is_read_for_what_stands_outside_the_prose():
    asked = []
    wikitext = (
        "{{Infobox a}}\n{{C\n|x={{D}}\n}}Text{{sfn|{{E}}}}{{F}}\n{|\n|{{G}} g\n|}\n[[File:a.png|{{H}} h]]"
    )
    Cleaner(Site("en"), definitions=asked.append).clean("T", wikitext + "\n==References==\n{{I}} i")
    assert asked == ["Template:C", "Template:F"]


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("1902{{x}}1931", "1902 1931"),
        ("end.{{x}}{{y}}Next", "end. Next"),
        ("[[a]]{{x}}[[b|c]]", "a c"),
        ("[[甲]]{{x}}[[A|乙]]{{x}}1", "甲乙1"),
    ],
)
def test_a_dropped_template_does_not_fuse_its_neighbours(wikitext, text):
    assert clean(wikitext).text == text


def test_a_call_that_reads_the_title_is_not_remembered():
    cleaner = Cleaner(Site("en"), templates={"t": "{PAGENAME}"})
    assert [cleaner.clean(title, "{{t}} {{PAGENAME}}").text for title in "AB"] == ["A A", "B B"]


DOUBLING = {f"T{n}": f"{{{{T{n + 1}}}}}" * 2 for n in range(28)}


@pytest.mark.parametrize(
    ("pages", "fault"),
    [
        ({"T0": "{{T1}}", "T1": "x{{T0}}"}, "template loop"),
        ({f"T{n}": f"{{{{T{n + 1}}}}}" for n in range(99)}, "templates nested too deeply"),
        (DOUBLING | {"T28": "x" * 100}, "template text too long"),
        (DOUBLING | {"T28": ""}, "templates take too much work"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_runaway_template_is_a_counted_hole(pages, fault):
    article = clean("a {{T0}} b", **pages)
    assert (article.text, article.holes, article.faults) == ("a b", ["T0"], [fault])


def test_a_pages_work_is_limited_however_many_calls_it_makes():
    pages = {name: text for name, text in DOUBLING.items() if int(name[1:]) >= 16} | {"T28": ""}
    article = clean("".join(f"a {{{{T16|{n}}}}} " for n in range(500)), **pages)
    assert article.faults == ["templates take too much work"]
    assert 0 < len(article.dropped_templates) < 50


def test_redirects_in_a_circle_end():
    article = clean("a {{A}} b", A="#REDIRECT [[Template:C]]", C="#REDIRECT [[Template:A]]")
    assert (article.text, len(article.holes)) == ("a b", 1)


sums = st.recursive(
    st.integers(0, 9).map(str),
    lambda inner: (
        st.tuples(inner, st.sampled_from("+-*/"), inner).map("".join)
        | inner.map("({})".format)
        | inner.map("-{}".format)
    ),
    max_leaves=8,
)


@given(sums)
def test_arithmetic_agrees_with_pythons(expression):
    try:
        assert math.isclose(evaluate(expression), eval(expression), abs_tol=1e-9)
    except ZeroDivisionError:
        assert evaluate(expression) is None


@pytest.mark.parametrize(
    "expression", ["1+", "(1", "1)", "1)(2", "1 2", "x", "9^9^9^9", "inf", "-8^0.5", "1 round 1e9"]
)
def test_a_faulty_expression_has_no_value(expression):
    assert evaluate(expression) is None


calls = st.recursive(
    st.sampled_from(["a", "b=c", "[[d|e]]", "{{{1|f}}}"]),
    lambda inner: st.lists(inner, max_size=3).map(lambda parts: "{{" + "|".join(["t", *parts]) + "}}"),
)


@given(calls.map("{{{{t|{}}}}}".format))
def test_calls_are_split_as_mwparserfromhell_splits_them(wikitext):
    def ours(nodes):
        found = [] if isinstance(nodes, str) else [node for node in nodes if isinstance(node, Call)]
        return [[(name is not None, ours(value)) for name, value in call.arguments] for call in found]

    def theirs(code):
        found = code.filter_templates(recursive=False)
        return [[(argument.showkey, theirs(argument.value)) for argument in call.params] for call in found]

    assert ours(parse(wikitext)) == theirs(mwparserfromhell.parse(wikitext))


def test_a_definition_is_parsed_once_however_its_name_is_spelt(monkeypatch):
    parsed = []
    monkeypatch.setattr(expansion, "parse", lambda text: parsed.append(text) or parse(text))
    calls = "{{S#1}}{{S#2}}{{s}}{{Template:S}}{{Moved}}"
    assert clean(f"A {calls} z.", S="{{{1|x}}}", Moved="#REDIRECT [[Template:S]]").text == "A xxxxx z."
    assert parsed.count("{{{1|x}}}") == 1


def test_what_a_function_only_reads_counts_as_work():
    article = clean("A {{T}} z.", T="{{S}}" * 100, S="{{#ifeq:1|" + "1" * 200_000 + "x|a|b}}")
    assert article.faults == ["templates take too much work"]


def test_a_long_near_number_is_compared_as_text():
    assert clean("A {{#ifeq:" + "1" * 1_000_000 + "x|1|a|b}} z.").text == "A b z."  # backtracking took hours
