import pandas as pd
import pytest

import kit


def counts(texts, names=None):
    table = kit.score(texts).aspects(names)
    return {name: row.tolist() for name, row in table[["praised", "criticised"]].iterrows()}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The soup at this restaurant was awful.", {"soup": [0, 1]}),
        ("The view from our balcony was wonderful.", {"view": [1, 0]}),
        ("The food and service were excellent.", {"food": [1, 0], "service": [1, 0]}),
        ("Lovely sheets and towels, but the kettle was filthy.", {"sheet": [1, 0], "towel": [1, 0], "kettle": [0, 1]}),
        ("The screen is superb and the keyboard is terrible.", {"screen": [1, 0], "keyboard": [0, 1]}),
        ("I ordered the steak, but it was horrible.", {"steak": [0, 1]}),
        ("We booked a suite but it was filthy.", {"suite": [0, 1]}),
        ("I am delighted with the zoom.", {"zoom": [1, 0]}),
        ("We went for happy hour.", {}),
        ("The box has a lid.", {}),
    ],
)
def test_an_opinion_goes_to_what_it_is_about(text, expected):
    assert counts([text]) == expected


def test_every_review_counts_and_the_products_own_name_is_no_aspect(small_batches):
    texts = ["The staff were rude."] * 150 + ["The staff were lovely."] * 50 + ["I love this hotel."] * 9
    texts += ["I will never trust Sheraton again."] * 5
    assert counts([*texts, *["The battery life is awful."] * 4]) == {"staff": [50, 150], "battery life": [0, 4]}


def test_synonyms_and_spellings_are_one_aspect():
    texts = [f"The {noun} was wonderful." for noun in ("atmosphere", "atmosphere", "ambience", "ambiance", "beach")]
    table = kit.score(texts).aspects()
    assert table["praised"].to_dict() == {"atmosphere": 4, "beach": 1}
    assert set(table["words"]["atmosphere"].split(", ")) == {"atmosphere", "ambience", "ambiance"}


def test_named_aspects_need_no_noun_and_one_never_mentioned_gets_a_note():
    texts = ["Far too expensive.", "The pasta was delicious.", "Room service was slow.", "The rooms were filthy."]
    names = {"price": [], "food": None, "room": "bed", "help": ["room service"], "parking": "garage"}
    assert counts(texts, names) == {"price": [0, 1], "food": [1, 0], "room": [0, 1], "help": [0, 1], "parking": [0, 0]}
    scores = kit.score(texts)
    assert "No opinion is about 'parking'" in repr(scores.aspects(names))
    assert scores.aspects("price, food").index.tolist() == ["price", "food"]
    table = scores.by_aspect(names)
    assert table.notna().sum(axis=1).tolist() == [1] * 4
    assert table["price"][0] < -0.5 < 0.5 < table["food"][1]
    for wrong in ([], [3]):
        with pytest.raises(ValueError, match="names="):
            scores.aspects(wrong)


@pytest.fixture(scope="module")
def scores():
    return kit.score(kit.datasets.product_reviews())


def test_the_counts_can_be_recomputed_from_quoted_rows(scores):
    mentions, texts = scores.mentions(), scores.sql("select id, text from documents").set_index("id")["text"]
    assert [texts[row.id][row.start : row.end] for row in mentions.itertuples()] == mentions["text"].tolist()
    table = scores.sql(
        """select aspect, count(distinct id) filter (polarity = 'positive') as praised,
                  count(distinct id) filter (polarity = ?) as criticised
           from mentions where aspect is not null group by aspect""",
        ["negative"],
    ).set_index("aspect")
    assert table.to_dict() == scores.aspects()[["praised", "criticised"]].to_dict()
    assert scores.aspects(k=5).equals(scores.aspects().head(5))
    themes = scores.themes()
    said = mentions[mentions["polarity"] == "negative"]
    assert said.groupby("theme")["id"].nunique()[themes.index].tolist() == themes["reviews"].tolist()
    assert said.drop_duplicates(["id", "start"])["theme"].isna().mean() == pytest.approx(themes.attrs["no_theme"])
    for theme, examples in themes["examples"].items():
        assert set(examples) <= set(said.loc[said["theme"] == theme, ["id", "text"]].itertuples(index=False))


def test_the_words_give_the_same_table_again_and_can_be_edited(scores):
    table = scores.aspects()
    assert scores.aspects(table["words"]).equals(table)
    words = ["lens", "zoom", "flash", "shutter", "focus"]
    assert scores.aspects({"lens": words})["words"].tolist() == [", ".join(words)]


def test_sql_on_text_that_was_never_stored():
    scores = kit.score(
        pd.DataFrame({"id": ["a", "b"], "text": ["Superb lid. It is red.", "Awful lid."], "shop": [1, 2]})
    )
    query = "select shop, prediction from documents join scores using (id) order by id"
    assert scores.sql(query).to_numpy().tolist() == [[1, "positive"], [2, "negative"]]
    query = "select count(*) from tokens join sentence_scores using (id, sentence) where prediction = 'neutral'"
    assert scores.sql(query).iloc[0, 0] == 4


def test_a_column_with_no_values_is_still_text_in_sql():
    assert kit.score(["Awful."]).sql("from mentions where theme like 'a%' or aspect like 'a%'").empty
    assert kit.score(["123"]).sql("from scores where prediction like 'pos%'").empty


def test_a_narrow_aspect_does_not_take_in_its_neighbours():
    parts = ["transmission", "starter", "tires", "water pump", "radio", "steering"]
    texts = [f"The {part} failed and had to be replaced." for part in parts] * 100 + ["The brakes failed."] * 12
    assert counts(texts, ["brakes"]) == {"brakes": [0, 12]}
