import pytest
from kernel_modes import compiled_kernels, plain_kernels
from lexicons import Wiki

from wikivec.text.questions import QUESTION_TOKENS, question_words, without_question_words


@pytest.mark.parametrize("way", [compiled_kernels, plain_kernels])
@pytest.mark.parametrize(
    ("language", "script", "query", "kept"),
    [
        ("zh", "simplified", "日本的货币是什么", "日本 的 货币 是"),
        ("zh", "traditional", "哪吒是哪一年上映的", "哪吒 是 上映 的"),
        ("yue", "simplified", "故宮喺邊度", "故宫 喺"),
        ("ko", "none", "일본의 수도는 어디인가요?", "일본의 수도는"),
        ("ko", "none", "세종은 언제 태어났나요", "세종은 태어났"),
        ("und", "none", "가요 축제는 몇개인가", "가요 축제는"),
        ("en", "none", "Who wrote Hamlet?", "wrote hamlet"),
        ("en", "none", "Who?", "who"),
        ("de", "none", "Wer schrieb how", "schrieb how"),
    ],
)
def test_a_query_loses_its_question_words(way, language, script, query, kept):
    wiki = Wiki(language, ["x"], script=script)
    with way():
        assert without_question_words(wiki.cut(query), question_words(wiki.tokenizer)) == kept.split()


def test_a_long_text_keeps_them():
    tokens = ["who", "knows"] * QUESTION_TOKENS
    assert without_question_words(tokens, question_words(Wiki("en", ["x"]).tokenizer)) == tokens
