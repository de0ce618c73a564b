import pyarrow.parquet as pq

from wikivec.config.settings import Settings
from wikivec.stages import segment
from wikivec.text.tokenizer import Tokenizer


def test_the_table_holds_what_the_saved_tokenizer_gives(demo_run):
    articles = pq.read_table(demo_run / "articles").sort_by("page_id").combine_chunks().to_batches()[0]
    table = pq.read_table(demo_run / "tokens").sort_by("page_id")
    tokenizer = Tokenizer.open(demo_run / "model/lexicon")
    assert table["page_id"].to_pylist() == articles["page_id"].to_pylist()
    assert table["tokens"].to_pylist() == tokenizer.tokenize_articles(articles).to_pylist()
    own = zip(tokenizer.title_tokens.to_pylist(), table["tokens"].to_pylist(), strict=True)
    assert sum(token in tokens for token, tokens in own) > 0.9 * len(table)


def test_the_script_is_among_the_settings_that_rerun_it():
    traditional = Settings(extract={"script": "traditional"})
    assert segment.stage(traditional).settings != segment.stage(Settings()).settings
