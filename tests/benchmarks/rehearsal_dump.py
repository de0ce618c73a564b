"""Generate a dump of zhwiki's shape: its real titles, with sentences of Chinese news, links and categories.

It comes as Wikimedia's does: multistream bz2, with three SQL tables. The text means nothing.
It is there for its size, its vocabulary and its skew.
"""

import bz2
import gzip
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))
from dumps import literal

ARTICLES, REDIRECTS, CATEGORIES = 1_500_000, 1_400_000, 400_000
MEAN_CLAUSES = 24  # of about six tokens
EVEN_LINKS = 5  # every article is linked so often, which puts its title in the vocabulary
SKEWED_LINKS = 0.2  # more links per clause, to targets of a Zipf-like spread
HEADWORDS = [
    "人物",
    "作品",
    "建筑物",
    "电影",
    "城市",
    "大学",
    "公司",
    "河流",
    "运动员",
    "植物",
    "车站",
    "历史",
]
CHUNK = 10_000
# The SQL tables' sizes are guesses.
HIDDEN, ADDED = 5_000, 6  # hidden categories, and how many of them templates add to an article
OTHER_TARGETS = 5  # rows of linktarget that are no category's, for each title
OTHER_PROPERTIES = ("wikibase_item", "page_image_free", "defaultsort")  # of each title

HEAD = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="zh">\n'
    "<siteinfo><dbname>zhwiki</dbname><case>first-letter</case></siteinfo>\n"
)
PAGE = (
    "<page><title>{}</title><ns>{}</ns><id>{}</id>{}"
    "<revision><id>1</id><timestamp>2026-03-01T00:00:00Z</timestamp><text>{}</text></revision></page>\n"
)
ARTICLE = (
    "{{{{Infobox|name={title}|image=[[File:{title}.jpg|200px]]|date={{{{start date|2001|2|3}}}}}}}}\n"
    "'''{title}'''是{kind}。{body}&lt;ref&gt;{{{{cite web|url=https://example.org|title={title}}}}}&lt;/ref&gt;\n"
    "== 参考资料 ==\n{{{{reflist}}}}\n{categories}"
)


def read_clauses(data):
    with gzip.open(data / "eval/classify/zh-news/train.jsonl.gz") as lines:
        text = "\n".join(json.loads(line)["text"] for line in lines)
    return re.findall(r"[\w、]{4,40}[，。]", text)


def skewed(random, count, size):
    """Numbers under `count`, with chances that fall about as 1 / (rank + 20)."""
    return (20 * (count / 20 + 1) ** random.random(size) - 20).astype(int).clip(max=count - 1)


def write_dump(data, folder, share):
    """Write `share` of the full size. Gives the size of the XML, unpacked."""
    random = np.random.default_rng(0)
    articles, redirects, categories = (round(share * count) for count in (ARTICLES, REDIRECTS, CATEGORIES))
    with bz2.open(data / "titles/zhwiki-2026-03.txt.bz2", "rt", encoding="utf-8") as lines:
        titles = [line.rstrip("\n").replace("_", " ") for line in lines]
    titles = [titles[row] for row in random.permutation(len(titles))[: articles + redirects]]
    kinds = [titles[row] + HEADWORDS[row % len(HEADWORDS)] for row in range(categories)]
    filed = skewed(random, categories, (articles, 4))

    folder.mkdir()
    size, xml = 0, pages(random, read_clauses(data), titles, kinds, filed)
    with (folder / "zhwiki-20260301-pages-articles.xml.bz2").open("wb") as file, ThreadPoolExecutor() as pool:
        for group in in_groups(xml, CHUNK):
            streams = ["".join(few).encode() for few in in_groups(group, 500)]
            file.writelines(pool.map(bz2.compress, streams))
            size += sum(map(len, streams))
    write_tables(random, folder, titles, kinds, filed)
    return size


def in_groups(items, size):
    items = iter(items)
    return iter(lambda: list(islice(items, size)), [])


def pages(random, clauses, titles, kinds, filed):
    """The XML, a page at a time. `filed` holds the categories of each article."""
    articles, names, kinds = len(filed), list(map(escape, titles)), list(map(escape, kinds))
    even = np.column_stack([random.permutation(articles) for _ in range(EVEN_LINKS)])
    yield HEAD
    for rows in in_groups(range(articles), CHUNK):
        lengths = 2 + random.lognormal(np.log(MEAN_CLAUSES - 2) - 0.72, 1.2, len(rows)).astype(int)
        targets = iter(skewed(random, len(names), lengths.sum()).tolist())
        for row, length, own in zip(rows, lengths.tolist(), filed[rows].tolist(), strict=True):
            start = int(random.integers(len(clauses) - length))
            body = clauses[start : start + length]
            linked = [*even[row].tolist(), *(next(targets) for _ in range(int(length * SKEWED_LINKS)))]
            for place, target in enumerate(linked):
                body[place * length // len(linked)] += f"[[{names[target]}]]"
            tags = "".join(f"[[Category:{kinds[kind]}]]" for kind in own)
            text = ARTICLE.format(title=names[row], kind=kinds[own[0]], body="".join(body), categories=tags)
            yield PAGE.format(names[row], 0, row + 1, "", text)
    for row, target in enumerate(random.integers(articles, size=len(titles) - articles).tolist(), articles):
        tag = f"<redirect title={quoteattr(titles[target])} />"
        yield PAGE.format(names[row], 0, row + 1, tag, f"#REDIRECT [[{names[target]}]]")
    for row, kind in enumerate(kinds, len(names)):
        yield PAGE.format(f"Category:{kind}", 14, row + 1, "", "")
    yield "</mediawiki>\n"


def write_tables(random, folder, titles, kinds, filed):
    hidden = range(len(kinds))[-HIDDEN:]
    listed = np.hstack([filed, random.choice(hidden, (len(filed), ADDED))])
    names = [literal(title.replace(" ", "_")) for title in titles]
    links = (
        b"(%d,%b,'2026-03-01 00:00:00','','page',1,%d)" % (row + 1, names[row], kind)
        for row in range(len(listed))
        for kind in sorted(set(listed[row].tolist()))
    )
    columns = "from sortkey timestamp sortkey_prefix type collation_id target_id"
    write_table(folder, "categorylinks", "cl", columns, links)

    targets = chain(
        ((14, literal(kind.replace(" ", "_"))) for kind in kinds),
        ((namespace, name) for namespace in range(OTHER_TARGETS) for name in names),
    )
    rows = (b"(%d,%d,%b)" % (number, *target) for number, target in enumerate(targets))
    write_table(folder, "linktarget", "lt", "id namespace title", rows)

    others = list(map(literal, OTHER_PROPERTIES))
    properties = chain(
        (b"(%d,%b,%b,NULL)" % (row, other, name) for row, name in enumerate(names, 1) for other in others),
        (b"(%d,'hiddencat','',NULL)" % (len(titles) + 1 + kind) for kind in hidden),
    )
    write_table(folder, "page_props", "pp", "page propname value sortkey", properties)


def write_table(folder, name, prefix, columns, rows):
    layout = ",\n".join(f"  `{prefix}_{column}` blob" for column in columns.split())
    with gzip.open(folder / f"zhwiki-20260301-{name}.sql.gz", "wb", 1) as file:
        file.write(f"-- MariaDB dump\nCREATE TABLE `{name}` (\n{layout}\n);\n".encode())
        for group in in_groups(rows, CHUNK):
            file.write(b"INSERT INTO `%b` VALUES %b;\n" % (name.encode(), b",".join(group)))
        file.write(b"-- Dump completed\n")
