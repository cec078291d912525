"""Word lists that tell what a clause is about from how its writer feels. All are lemmas."""

from kit.text.words import word_set

VERDICTS = word_set(
    """good great nice fine ok okay excellent wonderful fantastic amazing awesome superb outstanding perfect perfectly
    lovely brilliant terrific fabulous incredible exceptional decent best better well super cool pleasant delightful
    phenomenal bad worse worst awful terrible horrible horribly horrendous horrid dreadful poor poorly lousy pathetic
    crap crappy suck junk garbage trash rubbish stupid dumb ridiculous unacceptable mediocre average disgusting
    atrocious abysmal lame meh useless worthless joke nightmare disaster mistake shame pity bummer letdown lemon dump
    hell damn shit fuck fucking wtf ugh wow love like hate dislike enjoy adore impress impressed impressive please
    pleased happy unhappy glad sad sorry upset angry thrill thrilled satisfy satisfied dissatisfied disappoint
    disappointed disappointing disappointment frustrate frustrating frustrated frustration annoy annoying annoyed
    annoyance irritate irritating surprise surprised shock shocked regret recommend recommendation avoid beware bother
    waste wasted worth star rating rate review thank thanks favorite favourite problem issue complaint complain
    trouble flaw fault downside drawback negative positive con pro wrong buy purchase return refund exchange uninstall
    uninstalled delete fix wish hope expect expectation want try fail failure lack luck unfortunate advise advice warn
    warning"""
)
"""They give a verdict, or say what the writer did about it, and not what was wrong."""

PARTING = word_set("again recommend avoid buy purchase")
"""Beside one of these, a noun is what the writer is done with, and not what was wrong: "never this airline again"."""

DEGREES = word_set(
    """very really quite pretty just even still bit little rather somewhat slightly also actually definitely
    absolutely totally completely extremely highly simply truly fairly incredibly a an the"""
)
"""A theme's name does without them."""

VAGUE = DEGREES | word_set(
    """thing lot way one something anything everything everyone anyone someone everybody kind sort type part piece
    time day night week month year hour minute today experience reason fact point end rest stuff number couple side
    case people person guy man woman lady husband wife son daughter kid child friend family mom dad reviewer money pay
    product item place choice deal pleasure job idea matter sense care use need chance plus overall too only much many
    more most less ever never always again stay visit trip vacation holiday leave
    own drive driving play could get go make take give come say
    tell think know see find seem feel put let keep be have do all now back first last next else far sure however
    maybe probably yes oh im ive"""
)
"""They name nothing that could be put right."""

SCALES = {
    "big large huge oversized roomy spacious loose baggy wide": "small tiny little tight snug narrow cramped",
    "long tall": "short",
    "hot warm overheat": "cold cool chilly freezing lukewarm",
    "firm stiff hard": "soft mushy saggy",
    "loud noisy": "quiet faint silent",
    "thick heavy": "thin light lightweight sheer",
    "high": "low",
    "fast quick rush": "slow sluggish",
    "bright": "dark dim",
    "sweet salty spicy strong": "bland tasteless weak",
    "overcook overcooked overdone burnt": "undercook undercooked raw",
    "dry": "wet damp soggy greasy",
    "easy simple": "difficult complicated",
    "early": "late",
}
"""Opposite ends, whose words have nearly the same vector because they are said of the same things."""
