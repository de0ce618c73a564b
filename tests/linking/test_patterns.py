import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikivec.linking.patterns import are_dates, without_addresses

DATES = """1997年|7月1日|公元前484年|25年|十年|一九九七年|20世纪|60年代|正月十九
星期一|三万|24小时|1990|3.14|May|March 5
5 March 1990|Tuesday|17th century|1990s|44 BC|5 janvier|5. Januar|1961-ngièn|7-ngie̍t 10-ngit|3월 5일"""
NAMES = "2008年夏季奥运会|日本|万年县|三国|九一八事变|3M|7-Eleven|20th Century Fox"
NAMES += "|Apollo 11|May Day|1988년 하계 올림픽 축구"


def test_dates_durations_and_numbers_are_told_from_names():
    dates, names = DATES.replace("\n", "|").split("|"), NAMES.split("|")
    both = pa.array(dates + names)
    assert both.filter(are_dates(both)).to_pylist() == dates


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("See https://example.org/France/Berlin, France", "See  France"),
        ("详见https://zh.example.org/wiki/北京，上海", "详见，上海"),
        ("详见www.example.org北京消息", "详见北京消息"),
        ("(example.org/France) or paris.office@france.example.", "() or ."),
        ("France/Germany and Amazon.com @Paris", "France/Germany and Amazon.com @Paris"),
    ],
)
def test_addresses_are_blanked(text, left):
    assert without_addresses(text).replace("\n", "") == left


@given(st.text("aw./@:_(北 ", max_size=20))
def test_blanking_moves_no_character(text):
    assert all(now in (was, "\n") for was, now in zip(text, without_addresses(text), strict=True))
