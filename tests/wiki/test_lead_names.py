import pytest

from wikivec.wiki.lead_names import bold_names, bracketed_names
from wikivec.wiki.site import Site
from wikivec.wiki.wikitext import Cleaner


@pytest.mark.parametrize(
    ("wikitext", "names"),
    [
        ("'''珠穆朗瑪峰'''，又稱'''聖母峰'''、'''[[西藏|額菲爾士]]峰'''。", ["圣母峰", "额菲尔士峰"]),
        ("'''珠穆朗玛峰'''（{{lang|en|'''Mount Everest'''}}）是山。", ["Mount Everest"]),
        ("它也叫'''{{lang|en|Hillary's Peak}}'''。", ["Hillary's Peak"]),
        ("{{Infobox|a='''高度'''}}\n它是山。\n\n'''注意'''安全。\n== 历史 ==\n'''它是山'''。", []),
    ],
)
def test_bold_names_are_those_of_the_first_paragraph(wikitext, names):
    text = Cleaner(Site("zh")).clean("珠穆朗瑪峰", wikitext).text
    assert bold_names("珠穆朗瑪峰", wikitext, text) == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("李小龙（Bruce Lee，），原名李振藩。", ["Bruce Lee"]),
        ("李小龙（英语：Bruce Lee，1940年11月27日－1973年7月20日）是武术家。", ["Bruce Lee"]),
        ("日圆（日文：円，英文：Japanese Yen；又称日元）系货币。", ["Japanese Yen", "日元"]),
        ('毕拉仙奴湖（"Lago de Bracciano"）系一个湖（意大利）。', ["Lago de Bracciano"]),
        ("《银翼杀手2049》（英文Blade Runner 2049）是电影。", ["Blade Runner 2049"]),
        ("Mark Twain (born Samuel Clemens; 30 November 1835 – 21 April 1910) wrote.", ["Samuel Clemens"]),
        ("英皇书院（King's College, Hong Kong）系中学。", ["King's College, Hong Kong", "King's College"]),
        ("苹果是水果。它产自中亚（哈萨克斯坦）。", []),
        ("", []),
    ],
)
def test_the_first_brackets_give_names_and_no_dates(text, names):
    assert bracketed_names(text) == names
