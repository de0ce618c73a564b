import pytest
from lexicons import Wiki


@pytest.fixture(scope="module")
def chinese():
    phrases = ["我的", "是我", "她說", "有效的", "你的名字", "美丽的城市", "人来", "再见。"]
    return Wiki("zh", [*phrases, "红楼梦", "波斯尼亚和黑塞哥维那", "于·格兰特"], {"《红楼梦》": "红楼梦"})


@pytest.fixture(scope="module")
def english():
    titles = [
        "The Game",
        "It Is",
        "Am I",
        "One of",
        "Last Night",
        "Help!",
        "The Beatles",
        "The Times",
        ".NET",
    ]
    titles += ["United Kingdom", "Bank of England", "Black hole"]
    return Wiki("en", titles, {"The United Kingdom": "United Kingdom", "In the": "The Game"})


@pytest.mark.parametrize(
    "text",
    [
        "她说这是我的书",
        "是我找到了有效的方法",
        "你的名字是什么",
        "这是美丽的城市",
        "没有人来",
        "再见。",
        "《红楼梦》",
    ],
)
def test_ordinary_chinese_is_not_glued(chinese, text):
    assert chinese.cut(text) == chinese.tokenizer.words(text)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("我看了《你的名字》", "你的名字"),
        ("他唱了[[我的]]", "我的"),
        ("他去过波斯尼亚和黑塞哥维那", "波斯尼亚和黑塞哥维那"),
        ("演员，于·格兰特", "于·格兰特"),
    ],
)
def test_marks_links_and_shape_show_a_chinese_name(chinese, text, name):
    assert chinese.cut_article(text)[-1] == name


@pytest.mark.parametrize(
    "text",
    [
        "The game is on, and it is late.",
        "it is one of the game pieces in the box",
        "It is. Am I late?",
        "We met last night. Last night it rained.",
        "They cried for help!",
        "He saw the Times Square lights",
    ],
)
def test_ordinary_english_is_not_glued(english, text):
    assert english.cut(text) == english.tokenizer.words(text)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("He saw The Game and Last Night", "he saw the_game and last_night"),
        ("She met the Beatles in the United Kingdom", "she met the_beatles in the united_kingdom"),
        ("A black hole in .NET", "a black_hole in .net"),
        ("bank of england", "bank_of_england"),
    ],
)
def test_english_names(english, text, tokens):
    assert english.cut(text) == tokens.split()
