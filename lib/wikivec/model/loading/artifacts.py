"""What a run's stages left, each opened when it is first needed."""

import os
from collections.abc import Sized
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import pyarrow as pa

from wikivec.categories.graph import CategoryGraph
from wikivec.categories.vectors import CategorySpace
from wikivec.config.documents import read_settings
from wikivec.errors import InputError
from wikivec.model.loading.run_files import RunFiles
from wikivec.search.aliases import Aliases
from wikivec.search.index import SearchIndex
from wikivec.search.name_search import NameSearch
from wikivec.search.names import NameIndex
from wikivec.search.renown import Renown
from wikivec.store.blobs import Blobs
from wikivec.store.keys import Keys
from wikivec.store.model_format import MEND
from wikivec.text.alphabet import Alphabet
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.encoders import Encoder, open_encoder
from wikivec.vectors.numeric.arrays import Matrix
from wikivec.vectors.numeric.quantised import open_matrix
from wikivec.vectors.titles import TitleSpace
from wikivec.vectors.titles.articles import TextWhitening
from wikivec.vectors.words.space import WordSpace
from wikivec.wiki.titles import TitleIndex

if TYPE_CHECKING:
    from wikivec.linking.linker import Linker
    from wikivec.search.keywords import KeywordIndex
    from wikivec.search.ranking import Ranker
    from wikivec.store.table_reader import Table


# What reads new text waits for its first use, as its imports are slow.
_OPENED_AT_ONCE = {
    "titles": "titles",
    "tokenizer": "lexicon",
    "words": "words",
    "title_vectors": "title_vectors",
}


@dataclass(frozen=True, eq=False)
class RunArtifacts(RunFiles):
    _tables: dict[str, "Table"] = field(default_factory=dict)

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        artifacts = super().open(path)
        for artifact, name in _OPENED_AT_ONCE.items():
            if artifacts.has(name):
                getattr(artifacts, artifact)
        return artifacts

    @cached_property
    def titles(self) -> TitleIndex:
        return self._open(["titles"], lambda model: TitleIndex.open(model / "titles"))

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer = self._open(["lexicon"], lambda model: Tokenizer.open(model / "lexicon"))
        if self.has("titles"):
            self._check_fit("lexicon", tokenizer.title_tokens, self.titles)
        return tokenizer

    @cached_property
    def words(self) -> WordSpace:
        words = self._open(["words"], lambda model: WordSpace.open(model / "words"))
        self._check_fit("words", words.vectors, words.keys)
        return words

    @cached_property
    def title_vectors(self) -> TitleSpace:
        space = self._open(["title_vectors"], _open_titles)
        self._check_fit("title_vectors", space.vectors, self.titles)
        return space

    @cached_property
    def text_whitening(self) -> TextWhitening:
        """Whatever uses it sums word vectors."""
        folders = ["title_vectors", "words"]
        return self._open(folders, lambda model: TextWhitening.open(model / "title_vectors"), whole=["words"])

    @cached_property
    def category_graph(self) -> CategoryGraph:
        listed = self.title_vectors.categories
        if not self.has("category_graph"):
            return CategoryGraph.without_links(listed)
        return self._open(
            ["category_graph"], lambda model: CategoryGraph.open(model / "category_graph", listed)
        )

    @cached_property
    def category_space(self) -> CategorySpace:
        if not self.has("category_vectors"):
            return CategorySpace.of(self.title_vectors)
        return self._open(["category_vectors"], lambda model: CategorySpace.open(model / "category_vectors"))

    @cached_property
    def linker(self) -> "Linker":
        """What an older run lacks is worked out from its titles and vectors, in memory."""
        from wikivec.linking.anchors import Anchors  # brings numba
        from wikivec.linking.linker import Linker
        from wikivec.linking.proper_names import OPENINGS
        from wikivec.linking.tagger import Tagger

        tokenizer, words, titles = self.tokenizer, self.words, self.title_vectors
        self.check("words", whole=True)  # every context sums these rows
        if self.has("anchors"):
            anchors = self._open(["anchors"], lambda model: Anchors.open(model / "anchors"))
        else:
            anchors = Anchors.from_titles(self.titles, tokenizer, words)
        if self.has("tagger") and self.has("anchors"):
            tagger = self._open(["tagger"], lambda model: Tagger.open(model / "tagger"))
        else:
            tagger = Tagger.build(anchors, self.titles, tokenizer, words, titles, OPENINGS.empty_table())
        return Linker(anchors, tagger, tokenizer, words.vectors, titles.vectors)

    @cached_property
    def encoder(self) -> Encoder:
        return self._open(self.encoder_folders, open_encoder, whole=self.text_folders)

    @cached_property
    def encoder_folders(self) -> list[str]:
        """What the encoder reads, its own folder first."""
        return ["documents", *filter(self.has, ("words", "document_words", "senses", "partitions"))]

    @property
    def text_folders(self) -> list[str]:
        """All that turns a text into its vector."""
        self.check("documents")
        is_joint = read_settings(self.mapped / "documents").is_joint
        return ["lexicon", *(["documents"] if is_joint else self.encoder_folders)]

    @cached_property
    def search_index(self) -> SearchIndex:
        """An empty one for a run that has none, whose searches are then exact."""
        if not self.has("index"):
            return SearchIndex({}, {}, None, None)
        return self._open(["index"], lambda model: SearchIndex.open(model / "index"))

    @cached_property
    def names(self) -> NameIndex:
        titles = self.titles
        alphabet = (
            self.tokenizer.alphabet if self.has("lexicon") else Alphabet.build(titles.site.language, "")
        )
        return NameIndex(titles, alphabet, dict(self.search_index.postings))

    @cached_property
    def name_search(self) -> NameSearch:
        aliases = (
            self._open(["aliases"], lambda m: Aliases.open(m / "aliases")) if self.has("aliases") else None
        )
        return NameSearch(self.names, self.popularity, aliases, lambda text: self.ranker.frequency(text))

    @cached_property
    def keywords(self) -> "KeywordIndex":
        from wikivec.search.keywords import KeywordIndex  # brings numba

        return self._open(["keywords"], lambda model: KeywordIndex.open(model / "keywords"))

    @cached_property
    def ranker(self) -> "Ranker":
        from wikivec.search.ranking import Ranker

        keywords = self.keywords if self.has("keywords") else None
        return Ranker(self.names, self.tokenizer, self.popularity, keywords, self.name_search.aliases)

    @cached_property
    def texts(self) -> Blobs:
        """Each a packed `PageText`, by title row."""
        return self._open(["texts"], lambda model: Blobs.open(model / "texts"))

    @cached_property
    def popularity(self) -> Matrix:
        """Of each page, from 0 to 1 on a log scale: the articles that mention it, and its names."""
        counts = np.bincount(self.titles.name_rows, minlength=len(self.titles)).astype(np.float32)
        if self.has("title_vectors") and self.has("words"):
            tokens = self.title_vectors.features.word_rows
            counts += np.where(tokens >= 0, self.words.doc_counts[tokens], 0)
        return np.log1p(counts) / np.log1p(counts.max(initial=1))

    @cached_property
    def renown(self) -> Renown:
        return Renown.of(self.popularity, self.keywords.layout.lengths if self.has("keywords") else None)

    @cached_property
    def source_ids(self) -> Keys | None:
        """A corpus's own ids, by title row. Format 1 kept them only in the `articles` table."""
        is_wiki = self.titles.site.capitalises  # nearly all do, and no corpus
        if self.integrity.formats["titles"].files or is_wiki or not self.has_table("articles"):
            return self.titles.source_ids
        table, columns = self.table("articles"), ["page_id", "source_id"]
        if not table.count_values("source_id"):
            return None
        ids = pa.concat_tables(table.map(lambda rows: rows, columns)).sort_by("page_id")["source_id"]
        return Keys.build(ids)

    def has_table(self, name: str) -> bool:
        return bool(self.snapshot.files(name))

    def table(self, name: str) -> "Table":
        """One of `TABLES`, which have a row for each article."""
        from wikivec.store.table_reader import Table

        if name not in self._tables:
            folder = self.snapshot.root / name
            if not self.has_table(name):
                remedy = (
                    "a bundle has no tables" if self.is_bundle else "finish the run, or copy it beside model/"
                )
                raise InputError(folder, f"is missing, and this needs it: {remedy}")
            files = self.snapshot.files(name).items()
            table = Table({folder / file: data for file, data in files if file.endswith(".parquet")})
            if not self.integrity.check_table(name):
                if len(table) != len(self.titles):
                    raise InputError(
                        folder, f"has {len(table):,} rows for {len(self.titles):,} articles: {MEND}"
                    )
                if name == "document_vectors" and not self.search_index.fits(table, self.titles):
                    raise InputError(folder, f"is from another run than the model: {MEND}")
            self._tables[name] = table
        return self._tables[name]

    def _check_fit(self, name: str, found: Sized, expected: Sized) -> None:
        if len(found) != len(expected):
            raise InputError(self.folder / name, f"is from another run than the rest of the model: {MEND}")


def _open_titles(model: Path) -> TitleSpace:
    """A bundle's vectors are quantised."""
    folder = model / "title_vectors"
    return replace(TitleSpace.open(folder), vectors=open_matrix(folder / "vectors.npy"))
