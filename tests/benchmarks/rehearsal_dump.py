"""Generate a dump of zhwiki's shape: its real titles, with sentences of Chinese news, links and categories.

The text means nothing. It is there for its size, its vocabulary and its skew.
"""

import bz2
import gzip
import json
import re
from xml.sax.saxutils import escape, quoteattr

import numpy as np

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


def write_dump(data, path, share):
    """Write `share` of the full size."""
    random = np.random.default_rng(0)
    articles, redirects, categories = (round(share * count) for count in (ARTICLES, REDIRECTS, CATEGORIES))
    with bz2.open(data / "titles/zhwiki-2026-03.txt.bz2", "rt", encoding="utf-8") as lines:
        titles = [line.rstrip("\n").replace("_", " ") for line in lines]
    titles = [titles[row] for row in random.permutation(len(titles))[: articles + redirects]]
    names, clauses = list(map(escape, titles)), read_clauses(data)
    kinds = [names[row] + HEADWORDS[row % len(HEADWORDS)] for row in range(categories)]
    even = np.column_stack([random.permutation(articles) for _ in range(EVEN_LINKS)])

    with path.open("w", encoding="utf-8") as file:
        file.write(HEAD)
        for first in range(0, articles, CHUNK):
            rows = range(first, min(first + CHUNK, articles))
            lengths = 2 + random.lognormal(np.log(MEAN_CLAUSES - 2) - 0.72, 1.2, len(rows)).astype(int)
            targets = iter(skewed(random, len(names), lengths.sum()).tolist())
            filed = skewed(random, categories, (len(rows), 4)).tolist()
            for row, length, own in zip(rows, lengths.tolist(), filed, strict=True):
                start = int(random.integers(len(clauses) - length))
                body = clauses[start : start + length]
                linked = [*even[row].tolist(), *(next(targets) for _ in range(int(length * SKEWED_LINKS)))]
                for place, target in enumerate(linked):
                    body[place * length // len(linked)] += f"[[{names[target]}]]"
                tags = "".join(f"[[Category:{kinds[kind]}]]" for kind in own)
                text = ARTICLE.format(
                    title=names[row], kind=kinds[own[0]], body="".join(body), categories=tags
                )
                file.write(PAGE.format(names[row], 0, row + 1, "", text))
        for row, target in enumerate(random.integers(articles, size=redirects).tolist(), articles):
            tag = f"<redirect title={quoteattr(titles[target])} />"
            file.write(PAGE.format(names[row], 0, row + 1, tag, f"#REDIRECT [[{names[target]}]]"))
        for row, kind in enumerate(kinds, len(names)):
            file.write(PAGE.format(f"Category:{kind}", 14, row + 1, "", ""))
        file.write("</mediawiki>\n")
