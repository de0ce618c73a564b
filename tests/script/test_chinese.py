import pytest
from hypothesis import given
from hypothesis import strategies as st
from opencc import OpenCC

from wikivec.script.chinese import convert, fold, is_chinese

HAN = [chr(code) for code in range(0x4E00, 0xA000)]
passages = st.lists(
    st.sampled_from(
        [*"著乾於藉覆沈畫鍊像這这的显隆计硏砲⾞嗰a，\0\ud800𠮷", "計畫", "隨著", "干净", "範圍", "范围"]
    ),
    max_size=90,
).map("".join)


@pytest.mark.parametrize(
    ("mixed", "simplified"),
    [
        ("他看著乾淨的臺灣。", "他看着干净的台湾。"),
        ("土著的成就很显著，他們跟著走。", "土著的成就很显著，他们跟着走。"),
        ("效果顯著，是著名的鉅著。", "效果显著，是著名的巨著。"),
        ("隨著作業增加", "随着作业增加"),
        ("他們戴著有花紋的帽子，他著有三書", "他们戴着有花纹的帽子，他著有三书"),
        ("他看著这本书", "他看着这本书"),
        ("乾隆年間，乾縣很乾燥", "乾隆年间，乾县很干燥"),
        ("位於北京的樊於期", "位于北京的樊於期"),
        ("魏徵的特徵", "魏徵的特征"),
        ("藉由這份計畫瞭解動畫，一片狼藉", "借由这份计划了解动画，一片狼藉"),
        ("反覆覆蓋瞭望臺", "反复覆盖瞭望台"),
        ("習俗因著文化而異，本著作品優先", "习俗因着文化而异，本着作品优先"),
        ("日本著名的原著作品，他的著作", "日本著名的原著作品，他的著作"),
        ("至今未作答覆，藉由此事", "至今未作答复，借由此事"),
        ("淸朝砲兵的鬭爭，⼈⼝與⾞", "清朝炮兵的斗争，人口与车"),
        ("嗰個人搭𨋢去買餸，𠮶度", "嗰个人搭𨋢去买餸，嗰度"),
        ("屋簷裡的項鍊", "屋檐里的项链"),
    ],
)
def test_mixed_text_becomes_simplified(mixed, simplified):
    assert convert(mixed, "simplified") == simplified


@pytest.mark.parametrize(
    "text",
    [
        "乾县的这份文件讲程序正义。",
        "显著的著作，鲁迅著",
        "他执著于想像",
        "沈重是个人名",
        "什么是幺蛾子",
        "王乾说",
        "宫商角徵羽",
    ],
)
def test_simplified_text_is_unchanged(text):
    assert convert(text, "simplified") == text


@pytest.mark.parametrize(
    ("mixed", "traditional"),
    [
        ("他看着干净的头发", "他看著乾淨的頭髮"),
        ("皇后在后面", "皇后在後面"),
        ("馬里蘭州的范先生", "馬里蘭州的范先生"),
        ("电灯被发明以后，他展示了如何制造", "電燈被發明以後，他展示了如何製造"),
        ("硏究砲兵的鬭爭", "研究砲兵的鬥爭"),
        ("後來这里很乾", "後來這裡很乾"),
    ],
)
def test_mixed_text_becomes_traditional(mixed, traditional):
    assert convert(mixed, "traditional") == traditional


def test_none_converts_nothing():
    assert convert("數学", "none") == "數学"


def test_characters_agree_with_opencc_except_those_that_need_their_context():
    reference = OpenCC("t2s", include_tofu_risk_dictionaries=False)
    common = [c for c in HAN if c.encode("big5", "ignore") or c.encode("gb2312", "ignore")]
    differing = {c for c in common if convert(c, "simplified") != reference.convert(c)}
    assert "乾" in differing
    assert len(differing) < 80


@pytest.mark.parametrize("profile", ["s2t", "s2tw", "s2hk", "t2s", "tw2s"])
def test_fold_is_blind_to_what_opencc_makes_of_a_character(profile):
    written = " ".join(c for c in HAN if c.encode("gb2312", "ignore"))
    converted = OpenCC(profile, include_tofu_risk_dictionaries=False).convert(written)
    assert [(a, b) for a, b in zip(written, converted, strict=True) if fold(a) != fold(b)] == []


def test_fold_is_idempotent_and_keeps_different_words_apart():
    folded = fold("".join(HAN))
    assert fold(folded) == folded
    assert fold("數學") == fold("数学") != fold("数字")


@given(passages, st.sampled_from(["simplified", "traditional"]))
def test_conversion_keeps_length_and_fold(text, script):
    converted = convert(text, script)
    assert len(converted) == len(text)
    assert fold(converted) == fold(text)


@given(passages)
def test_a_long_text_folds_as_its_characters_do(text):
    assert fold(text * 5) == "".join(map(fold, text)) * 5


def test_which_languages_are_chinese():
    assert all(map(is_chinese, ["zh", "zh-Hant", "zh_yue", "yue", "zh-classical", "wuu"]))
    assert not any(map(is_chinese, ["ja", "en", "zh-min-nan", "und"]))
