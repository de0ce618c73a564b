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
    BIAS:            (-4.16,  -0.6, -12.1,     4, -0.58),
    LENGTH:          ( 0.66,     0,     5,     0,  0.13),
    SHORT:           ( 0.99,     0,     0,     0,     0),
    LONG:            (-0.44,     0,   0.5,     0,     0),
    PROPER:          ( 0.28,     0,     0,     0,     0),
    UNCLEAR:         (-1.05,     0,     0,     0,     0),
    NOUN:            ( -2.1,     0,     0,     0,     0),
    NOT_A_NOUN:      (-1.84,     0,    -2,     0,     0),
    FAMILIARITY:     ( 0.26,     0,  -0.3,     0,     0),
    FREQUENCY:       (-0.12,  -0.4,  -0.4,   0.6, -0.11),
    BURSTINESS:      (    0,   1.2,   1.8,     0,     0),
    USAGE:           (    3,     0,     0,     0,     0),
    CAPITALS:        (  1.5,  -0.7,     0,     0,     0),
    LINKED:          (    0,     3,     0,     0,  0.41),
    NOT_LINKED:      ( -0.8,    -2,  -1.8,     0, -0.79),
    LINK_LIFT:       (    1,     0,     1,   0.4,     0),
    POSITION:        (    0,     0,     0,     0, -0.41),
    IN_PIECES:       (-1.12,     0,    -1,     0,     0),
    START_IN_GUESS:  ( -1.1,    -2,    -2,     0,     0),
    END_IN_GUESS:    (-0.89,    -2,    -2,     0,     0),
    START_IN_WORD:   (-5.41,    -6,    -6,     0, -1.19),
    END_IN_WORD:     (-1.54,    -4,    -4,     0,     0),
    COVERED:         (-0.63,     0,     0,     0, -0.49),
    BESIDE_DOT:      (-5.05,    -3,    -3,     0,     0),
    BEFORE_CAPITAL:  (    0,     0,     0,  -4.2,     0),
    AFTER_CAPITAL:   (    0,     0,     0,    -5,     0),
    ANY_CAPITAL:     (    1,   0.5,     0,     0,  0.94),
    LOWER_CASE:      (   -6,     0,     0,     0,     0),
    MID_SENTENCE:    (    1,     1,     0,     0,     0),
    IS_NAME:         ( 2.91,  -0.7,  -0.7,     0,  0.53),
    OVERRULES:       (    7,     0,     0,     0,     0),
    QUOTED_NAME:     (    6,     0,     0,     0,     0),
    UNQUOTED_WORK:   (   -2,    -3,    -3,     0,     0),
    ANCHOR_ONLY:     (    0,     0,     0,     0,  1.06),
    NAMESAKE_ONLY:   (    0,     0,     0,  -1.5,     0),
    FIT:             ( 0.92,     3,   2.2,     0,  2.51),
    MISFIT:          (    0,     0,     0,   -31,     0),
    CHOICE:          (    0,     0,     0,     0,   1.9),
}  # fmt: skip
WEIGHTS = np.array([_BY_FEATURE.get(feature, (0,) * 5) for feature in range(COUNT)], np.float32)
