"""The features of a mention, and their weights in five logistic regressions.

tests/benchmarks/linking_weights.py fits NAME on People's Daily, and EDITOR on wikis' dev articles. The other
columns, and the weights in NAME of capitals, links and works, were set by reading output on dev texts.
"""

import numpy as np

COUNT = 42
(
    BIAS,
    # Of the name:
    UNSPACED,
    LENGTH,  # log of its letters
    ONE_CHARACTER,
    SHORT,  # two characters that are no word of the dictionary
    LONG,  # three or more that are none
    PROPER,  # these four are its part of speech
    UNCLEAR,
    NOUN,
    NOT_A_NOUN,
    FAMILIARITY,
    FREQUENCY,
    BURSTINESS,
    USAGE,
    CAPITALS,
    LINKED,  # log of its link rate
    NOT_LINKED,
    LINK_LIFT,  # log of that rate over what its shape suggests; 0 on a wiki with no links
    DATE,
    # Of its place in the text:
    POSITION,
    QUOTED,  # in 《》
    IN_PIECES,  # it is short, and the segmenter cuts it
    START_IN_GUESS,
    END_IN_GUESS,
    START_IN_WORD,
    END_IN_WORD,
    COVERED,  # by a longer name
    BESIDE_DOT,  # these three show it to be a part of a longer name that has no page
    BEFORE_CAPITAL,
    AFTER_CAPITAL,
    ANY_CAPITAL,
    LOWER_CASE,  # in a text that has capitals
    MID_SENTENCE,  # it has a capital that no sentence's start explains
    # Of its page:
    IS_NAME,
    OVERRULES,  # CHOICE, where the page is a name and the context has put it before a concept: 苹果公司
    QUOTED_NAME,
    UNQUOTED_WORK,
    ANCHOR_ONLY,
    NAMESAKE_ONLY,  # its title has a bracket, and nothing links to it by this name
    FIT,
    MISFIT,  # how far the fit falls short, where there is enough context to tell
    CHOICE,  # log of its probability among the name's pages
) = range(COUNT)

(
    NAME,  # whether the words are a name here
    SPACED_TERM,  # whether they are a distinctive term, by their script
    UNSPACED_TERM,
    PAGE,  # whether they mean a page of the wiki, and not a namesake that has none
    EDITOR,  # whether an editor would link them to the page
) = range(5)

_BY_FEATURE = {
    BIAS:            (-4.08,  -0.6, -12.1,     4, -0.59),
    LENGTH:          ( 0.66,     0,     5,     0,  0.17),
    SHORT:           ( 0.88,     0,     0,     0,     0),
    LONG:            (-0.36,     0,   0.5,     0,     0),
    PROPER:          ( 0.25,     0,     0,     0,     0),
    UNCLEAR:         (-1.03,     0,     0,     0,     0),
    NOUN:            (-1.99,     0,     0,     0,     0),
    NOT_A_NOUN:      (-1.85,     0,    -2,     0,     0),
    FAMILIARITY:     ( 0.25,     0,  -0.3,     0,     0),
    FREQUENCY:       (-0.11,  -0.4,  -0.4,   0.6, -0.09),
    BURSTINESS:      (    0,   1.2,   1.8,     0,     0),
    USAGE:           ( 2.94,     0,     0,     0,     0),
    CAPITALS:        (  1.5,  -0.7,     0,     0,     0),
    LINKED:          (    0,     3,     0,     0,  0.41),
    NOT_LINKED:      ( -0.8,  -1.5,  -1.5,     0,  -0.8),
    LINK_LIFT:       (    1,     0,     1,   0.4,     0),
    POSITION:        (    0,     0,     0,     0,  -0.4),
    IN_PIECES:       ( -1.1,     0,    -1,     0,     0),
    START_IN_GUESS:  (-1.12,    -2,    -2,     0,     0),
    END_IN_GUESS:    (-0.98,    -2,    -2,     0,     0),
    START_IN_WORD:   (-5.53,    -6,    -6,     0, -1.23),
    END_IN_WORD:     (-1.54,    -4,    -4,     0,     0),
    COVERED:         (-0.64,     0,     0,     0, -0.51),
    BESIDE_DOT:      (-5.06,    -3,    -3,     0,     0),
    BEFORE_CAPITAL:  (    0,     0,     0,  -4.5,     0),
    AFTER_CAPITAL:   (    0,     0,     0,    -5,     0),
    ANY_CAPITAL:     (    1,   0.5,     0,     0,  0.94),
    LOWER_CASE:      (   -6,     0,     0,     0,     0),
    MID_SENTENCE:    (    1,     1,     0,     0,     0),
    IS_NAME:         (  3.1,  -0.7,  -0.7,     0,  0.35),
    OVERRULES:       (    7,     0,     0,     0,     0),
    QUOTED_NAME:     (    6,     0,     0,     0,     0),
    UNQUOTED_WORK:   (   -2,    -3,    -3,     0,     0),
    ANCHOR_ONLY:     (    0,     0,     0,     0,  1.08),
    NAMESAKE_ONLY:   (    0,     0,     0,  -1.5,     0),
    FIT:             ( 1.03,     3,   2.2,     0,  2.52),
    MISFIT:          (    0,     0,     0,   -31,     0),
    CHOICE:          (    0,     0,     0,     0,  1.81),
}  # fmt: skip
WEIGHTS = np.array([_BY_FEATURE.get(feature, (0,) * 5) for feature in range(COUNT)], np.float32)
