"""The passes that turn a page's wikitext into prose, in order."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from wikivec.script.characters import Normaliser, plain_characters
from wikivec.wiki.site import Site
from wikivec.wiki.wikitext import blocks, marks, tables, tags
from wikivec.wiki.wikitext.computed import without_qualifier
from wikivec.wiki.wikitext.conversion import PageRule, apply_page_rules, convert_script
from wikivec.wiki.wikitext.debris import mend_holes
from wikivec.wiki.wikitext.definitions import Definitions
from wikivec.wiki.wikitext.gaps import mend_gaps
from wikivec.wiki.wikitext.knowledge import knowledge, name_key
from wikivec.wiki.wikitext.layout import Heading, Prose, lay_out
from wikivec.wiki.wikitext.lines import unwrap
from wikivec.wiki.wikitext.links import Links, strip_external
from wikivec.wiki.wikitext.page import MAX_CHARACTERS, MAX_NAME, PageState
from wikivec.wiki.wikitext.templates import Templates
from wikivec.wiki.wikitext.variants import ConversionGroups, resolve_groups, resolve_variants

_UNWANTED = marks.ALL + "\r"
# By every wiki's convention, the bold words that open an article are its title.
_LOST_SUBJECT = re.compile(rf"((?:[\s{marks.HOLE}《]|-\{{[^{{}}]*+\}}-)*+)'''{marks.GAP}'''")


class Draft(NamedTuple):
    """A page less all that is not prose, with what the rest of the dump needs to know of it."""

    text: str  # wikitext, with the marks of `marks.py`
    categories: list[str]
    is_disambiguation: bool


@dataclass(frozen=True)
class Article:
    """A cleaned page. Link targets and categories are normalised titles, in the script that the page used."""

    text: str
    edges: list[int]  # the start and the end of each link in turn, in code points of `text`
    targets: list[str]  # of each link
    sections: list[Heading]
    categories: list[str]
    is_disambiguation: bool
    dropped_templates: list[str]  # one entry for each box, notice or footnote
    holes: list[str]  # one for each template whose words a sentence lacks
    faults: list[str]

    @property
    def links(self) -> list[tuple[int, int, str]]:
        """The start, the end and the target of each link."""
        return list(zip(self.edges[::2], self.edges[1::2], self.targets, strict=True))


class Cleaner:
    """Cleans the pages of one wiki. `script` bears on Chinese wikis only; `templates` maps names to rules."""

    def __init__(
        self,
        site: Site,
        script: str = "simplified",
        templates: Mapping[str, str] | None = None,
        definitions: Definitions = lambda name: None,
        today: date | None = None,  # for templates that show or count from the present date
    ) -> None:
        self._site = site
        self._script = script if site.family == "zh" else "none"
        self._known = knowledge(site.family)
        self._links = Links(site)
        self._templates = Templates(site, templates or {}, self._links, definitions, today)
        self._groups = ConversionGroups(definitions, self._script)
        self._normaliser = Normaliser(plain_characters())

    def clean(self, title: str, wikitext: str) -> Article:
        """Clean one page, in time linear in its size whatever it holds."""
        page = PageState(title)
        draft = self.draft(wikitext, page)
        return Article(
            *self.finish(draft.text, page),
            categories=draft.categories,
            is_disambiguation=draft.is_disambiguation,
            dropped_templates=page.dropped_templates,
            holes=page.holes,
            faults=sorted(page.faults),
        )

    def draft(self, wikitext: str, page: PageState) -> Draft:
        """The first half of `clean`, which needs no other page."""
        if len(wikitext) > MAX_CHARACTERS:
            page.faults.add("page too long")
        text = f"\n{marks.without(wikitext[:MAX_CHARACTERS], _UNWANTED)}\n"
        text = tags.strip_opaque(text, self._known.symbols, page) + "\n"
        categories = self._categories(text, page)
        text, aside = self._templates.drop_boxes(text, page)
        text = blocks.drop_sections(text, self._site.family)
        text = tables.drop_tables(text, page)
        text = blocks.strip_switches(self._links.strip_foreign(text, page), page)
        is_named_so = self._is_named_as_disambiguation(page.title, categories)
        return Draft(
            self._templates.attach(text, aside, page), categories, page.is_disambiguation or is_named_so
        )

    def finish(self, text: str, page: PageState) -> Prose:
        """The second half of `clean`, from the text of a draft."""
        text = self._templates.expand(self._templates.restore(text, page), page)
        if marks.GAP in text and (subject := _LOST_SUBJECT.match(text)):
            text = (
                subject[1]
                + marks.hide_markup(marks.without(without_qualifier(page.title)))
                + text[subject.end() :]
            )
        text = strip_external(unwrap(tables.drop_rows(text)))
        text = blocks.strip_emphasis(tags.strip_html(text))
        text = self._normaliser.apply(tags.decode_entities(text))
        rules: list[PageRule] = []
        if self._known.has_converter and "{" in text:
            text = resolve_groups(text, self._groups, rules, page)
            text = resolve_variants(text, self._script, rules, page)
        text = mend_holes(blocks.strip_line_markup(mend_gaps(text, self._known)))
        # From here on no pass may drop an edge, or links would part from their targets.
        text, targets = self._links.mark(text, page)
        if rules:
            text = apply_page_rules(text, rules)
        return lay_out(convert_script(text, self._script), targets)

    def _categories(self, text: str, page: PageState) -> list[str]:
        names = []
        for name in self._links.category_names(text):
            if "{" in name:
                name = (
                    self._templates.expand(f" {name} ", PageState(page.title))
                    .replace("-{", "")
                    .replace("}-", "")
                )
            # A name that a template completes is not known.
            if marks.HOLE not in name and marks.GAP not in name and len(name) <= MAX_NAME:
                names.append(self._site.normalise_title(marks.unmarked(name)))
        return list(dict.fromkeys(filter(None, names)))

    def _is_named_as_disambiguation(self, title: str, categories: list[str]) -> bool:
        patterns = self._known.patterns
        return bool(
            (title.endswith((")", "）")) and patterns["disambiguation_titles"].search(name_key(title)))
            or patterns["disambiguation_categories"].search(name_key("|".join(categories)))
        )
