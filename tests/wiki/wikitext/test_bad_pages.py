import mwparserfromhell
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikivec.wiki.site import Site
from wikivec.wiki.wikitext import Cleaner, read_definitions
from wikivec.wiki.wikitext.marks import ALL
from wikivec.wiki.wikitext.page import MAX_CHARACTERS

PAGES = {
    "Template:T": "{{#if:{{{1|}}}|[[{{{1}}}]]{{{1}}}|{{t|{{{2|a}}}}}}}",
    "Module:CGroup/IT": "Item(nil, 'zh-cn:软件;zh-tw:軟體')",
}
ZH = Cleaner(Site("zh"), templates={"twice": "{1}{1}"}, definitions=read_definitions(PAGES, Site("zh")))
CLEANERS = [ZH, Cleaner(Site("zh"), "traditional"), Cleaner(Site("en"))]
MARKUP = """
{{ }} [[ ]] [ ] { } | = == : ; * # ! '' ''' -{ }- H| A| R| -| zh-cn: zh-tw: => {| |} <ref> </ref>
<!-- --> <nowiki> </nowiki> <br> <table> </table> &amp; &#1; &#91; File: Category: en: [http://a
{{le| {{lang|ja| {{convert| {{NoteTA| {{bd| {{coord| {{x}} （ ） ， 。 軟體 著 a 1 𠮷 [[甲]] [[甲|
{{t| {{u| {{{1 {{{1| }}} {{#if: {{#switch: {{#expr: {{#time: {{#invoke: {{#tag: {{padleft: {{PAGENAME}} G1=IT
<math> </math> \\frac ^ <noinclude> <onlyinclude> <sup> </div> #REDIRECT
<poem> <td> 是 为 ： 、 {{#invoke:ilh|main| {{age| {{地区用词|cn=
"""
TOKENS = [*MARKUP.split(), "<div class=a>", " ", "\n", "\n==", "==\n", "\u2003", "\ufdd0", *ALL]


@pytest.mark.parametrize(
    ("middle", "fault"),
    [
        ("{{" * 50_000, "unclosed template"),
        ("{{a|" * 50_000, "unclosed template"),
        ("[[" * 2**20, "unclosed link"),
        ("[[File:a|" * 50_000, "unclosed link"),
        ("<ref>" * 50_000, "unclosed tag"),
        ("\n{|" * 50_000, "unclosed table"),
        ("{{nowrap|" * 50_000 + "}}" * 50_000, "templates nested too deeply"),
        ("{{twice|" * 16 + "长" * 1000 + "}}" * 16, "template text too long"),
        ("-{" * 50_000 + "}-" * 50_000, "converter markup nested too deeply"),
        ("-{" * 50_000, "unclosed converter markup"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_page_is_counted_and_keeps_its_prose(middle, fault):
    article = ZH.clean("青河", f"前文。{middle}\n后文见[[青河]]。")
    assert article.faults == [fault]
    assert article.text.replace("长", "").split() == ["前文。", "后文见青河。"]
    assert len(article.text) < 100_000
    assert [article.text[start:end] for start, end, _ in article.links] == ["青河"]


def test_a_dropped_template_may_nest_to_any_depth():
    article = ZH.clean("青河", "{{clade|" * 50_000 + "}}" * 50_000 + "正文")
    assert (article.text, article.faults) == ("正文", [])


def test_an_unclosed_comment_hides_the_rest_as_on_the_wiki():
    article = ZH.clean("青河", "正文<!-- 注")
    assert (article.text, article.faults) == ("正文", ["unclosed comment"])


def test_a_page_is_cut_at_the_limit():
    article = ZH.clean("青河", "a" * (MAX_CHARACTERS + 1))
    assert (len(article.text), article.faults) == (MAX_CHARACTERS, ["page too long"])


@settings(max_examples=600)
@given(st.lists(st.sampled_from(TOKENS), max_size=40).map("".join), st.sampled_from(CLEANERS))
def test_any_markup_gives_tidy_text_and_ordered_links(wikitext, cleaner):
    check_tidy(cleaner.clean("青河", wikitext))


@settings(max_examples=300)
@given(*[st.lists(st.sampled_from(TOKENS), max_size=25).map("".join)] * 2)
def test_any_definition_gives_tidy_text(definition, arguments):
    check_tidy(clean_with(definition, arguments))


def clean_with(definition, arguments):
    names = ("Template:U", "Template:CGroup/U", "Module:CGroup/V")
    definitions = read_definitions(PAGES | dict.fromkeys(names, definition), Site("zh"))
    wikitext = f"{{{{NoteTA|G1=U|G2=V}}}}甲{{{{u|{arguments}}}}}乙"
    return Cleaner(Site("zh"), definitions=definitions).clean("青河", wikitext)


def check_tidy(article):
    targets = [target for _, _, target in article.links]
    assert not set(ALL) & set(
        "".join([article.text, *targets, *article.categories, *article.dropped_templates, *article.holes])
    )
    assert all(line and line == line.strip() for line in article.text.split("\n")) or not article.text
    edges = [edge for start, end, _ in article.links for edge in (start, end)]
    assert [0, *edges, len(article.text)] == sorted([0, *edges, len(article.text)])
    assert all(targets)
    for start, _, heading in article.sections:
        assert f"\n{article.text}\n".startswith(f"\n{heading}\n", start)
    assert all(
        article.text[start:end] == article.text[start:end].strip() != "" for start, end, _ in article.links
    )


words = st.text("甲乙丙丁", min_size=1, max_size=3)
links = words.map("[[{}]]".format) | st.tuples(words, words).map(lambda pair: "[[{}|{}]]".format(*pair))
well_formed = st.recursive(
    words | links,
    lambda inner: (
        st.lists(inner, min_size=2, max_size=4).map("子".join)
        | inner.map("{{{{某|{}}}}}".format)
        | inner.map("<span>{}</span>".format)
        | inner.map("<!--{}-->".format).filter(lambda comment: comment.count("<!--") == 1)
    ),
)


@given(well_formed)
def test_well_formed_markup_reads_as_mwparserfromhell_reads_it(wikitext):
    assert ZH.clean("青河", wikitext).text == mwparserfromhell.parse(wikitext).strip_code()
