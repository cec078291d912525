"""What the prose and the charts' titles say of a result, beside the test of it in the notebook's own variables."""

import pytest

from kit.exercises.solutions import solutions
from tests.course.running import cells, execute, ran

CLAIMS = {
    "00": {
        "45,875 short pros and cons": "len(reviews) == 45875",
        "Criticism most outweighs praise": "aspects.loc[worst, 'criticised'] > aspects.loc[worst, 'praised']",
        "nine film reviews in ten": "round(results.loc['kit.score', 'accuracy'], 1) == 0.9",
        "Many complaints fit no theme": "themes.attrs['no_theme'] > 0.25",
    },
    "01": {
        "should give 0, 1, 1 and 2 hits": "[tiny.hits('very good', near='great', window=w) for w in (1, 2, 4, 5)]"
        " == [0, 1, 1, 2]",
        "*Performance* keeps company with praise, and *bad* with blame": "[polarity.hits(word, near=praise)"
        " > polarity.hits(word, near=blame) for word in ('performance', 'bad')] == [True, False]",
        "A wider window finds more hits": "(by_window.diff().dropna() >= 0).all(axis=None)",
        "longer, by about a ninth": "words = polarity.sql('select count(*) n from tokens join documents using (id)"
        " where is_word group by label order by label')['n']\nround(1 / (words[1] / words[0] - 1)) == 9",
    },
    "02": {
        "The kit gives the same numbers": "kit.rank_bitags(tiny).loc['J NN', ['ig', 'chi']].round(6).tolist()"
        " == [round(ig, 6), round(chi, 6)]",
        "is a question, not an opinion": "ranking['chi'].idxmax() == 'NN ?'",
        "Frequent bi-tags score reviews better": "(results['df'] > results[['ig', 'chi']].max(axis=1)).all()",
        "about as well as the manual ones": "(manual['manual'] - backgrounds['df_rich']).loc[2:].abs().max() < 0.02",
        "first choice is no better than a coin": "backgrounds['df_plain'][1] < 0.51",
        "once it reaches `J NN`": "'J NN' in kit.select_bitags(reuters, k=3) and backgrounds['df_plain'][3] > 0.6",
        "stays a little behind": "(backgrounds['df_plain'] < backgrounds['df_rich']).loc[4:].all()",
        "Every accuracy here is under 0.7": "max(pd.DataFrame(curves).max(axis=None), results['df'].max()) < 0.7",
    },
    "03": {
        "in 3 of the 5 documents": "(query.hits('clever plot'), query.hits('superb'), len(query)) == (3, 3, 5)",
        "The kit gives the same numbers": "model.orientation(['clever plot', 'thin story'])['weight'].round(6).tolist()"
        " == [round(clever_plot, 6), round(thin_story, 6)]",
        "for a method that always answers, it is 0.5": "abs(results['kappa'].iloc[0] - (2 * accuracy - 1)) < 0.001",
        "Seeds that are verdicts beat": "results['accuracy_low'].iloc[1] > results['accuracy_high'].iloc[0]",
        "About three reviews in ten are still wrong": "round(1 - results['accuracy'].max(), 1) == 0.3",
        "Pros and Cons is better": "products, short = kit.datasets.product_reviews(), kit.datasets.pros_cons()\n"
        "both = {len(one): kit.score(products, kit.so_pmi(one)) for one in (polarity, short)}\n"
        "kit.compare(both, products)['balanced_accuracy'].idxmax() == len(short)",
    },
    "04": {
        "“Be bad” is what most sets": "lead.abs().idxmax() == 'be/V bad/ADJ'",
        "A verb and then an adjective is the commonest": "set(models.loc[2].idxmax()) == {'V-ADJ'}",
        "over ten times the patterns": "(counts[0.01] > 10 * counts[0.05]).all()",
        "a class of about 38,000": "{round(n, -3) for n in patterns.attrs['sentences'].values()} == {38000}",
    },
    "05": {
        "That makes four **unexpected patterns**": "len(opposed) == 4",
        "Property 1 holds for two classifiers of the three": "paper.loc['pruned', 'property_1'].sum() == 2",
        "words it holds for one": "paper.loc['all words', 'property_1'].sum() == 1",
        "little better than a coin's 0.5": "paper.loc['pruned', 'alpha_d'].max() < 0.65",
        "`alpha_u` is always below `alpha_d`": "(both['alpha_u'] < both['alpha_d']).all()",
        "The leak raises every change": "(paper['delta_u'] > held_out['delta_u']).all()",
        "no interval excludes zero": "(both['delta_u_low'] * both['delta_u_high'] < 0).all()",
        "in five rows of the six": "(held_out['delta_u'] < 0).sum() == 5",
        "only for pruned `knn`, by less than a thousandth": "held_out.query('property_1 and delta_u < 0.001')"
        ".index.tolist() == held_out.query('property_1').index.tolist() == [('pruned', 'knn')]",
        "*quarter* and *half*": "'quarter → half' in strongest['change'].head(6).tolist()",
    },
    "06": {
        "62% of Polarity right, and 69%": "results['accuracy'].round(2).tolist()[:2] == [0.62, 0.69]",
        "took *a huge disappointment* for praise": "verdicts().iloc[0, 1:3].str[0].tolist() == ['✗', '✓']",
        "most of the sentences give no evidence": "(verdicts().iloc[:, 2] == '✗ no evidence').sum() > 3",
        "it has learned *dull*, and even *cardboard*": "verdicts().iloc[[1, 4], 3].tolist() == ['✓ negative'] * 2",
        "turns *good* round after *can't*": "verdicts().iloc[2, 2:5].str[0].tolist() == ['✓', '✗', '✓']",
        "naming an actor is a complaint": "verdicts().iloc[3, 3:5].tolist() == ['✗ negative', '✓ neutral']",
        "it has lost *cardboard*": "verdicts().iloc[4, 4][0] == '✗'",
        "No verdict changes": "verdicts().iloc[:, 4].tolist() == verdicts().iloc[:, 5].tolist()",
        "Nothing here catches the sarcasm": "set(verdicts().iloc[5, 1:].str[0]) == {'✗'}",
        "from six in ten to nine": "results['accuracy'].round(1).iloc[[0, -1]].tolist() == [0.6, 0.9]",
        "each gain about ten points or more": "results['accuracy'].diff().iloc[2:4].min() > 0.09",
        "The last step gains under one": "0 < results['accuracy'].diff().iloc[4] < 0.01",
        "a fifth of the reviews undecided more than halves": "round(bands['coverage'].iloc[2], 1) == 0.8"
        " and 1 - bands['accuracy'].iloc[2] < (1 - bands['accuracy'].iloc[0]) / 2",
    },
    "07": {
        "Most disputes are about nouns": "differ.isin(['NN', 'NNS', 'NNP']).any(axis=1).mean() > 0.5",
        "no clear difference to accuracy": "results['p_value'].iloc[1] > 0.05",
    },
    "08": {
        "42 reviews of three imaginary hotels": "(len(reviews), len(scores.by('hotel'))) == (42, 3)",
        "so it gets no prediction": "scores.documents['prediction'].isna().iloc[-1]",
        "Station scores lowest": "scores.by('hotel')['mean'].idxmin() == 'Station'",
        "agrees on all of them": "kit.compare({'kit': scores}, reviews, labels=mine)['accuracy'].iloc[0] == 1",
    },
    "09": {
        "Review 1 complains twice": "tiny.mentions(['room', 'breakfast']).query('id == 1')['aspect'].tolist()"
        " == ['room', 'room']",
        "638 reviews of twelve products": "(len(products), len(by_product)) == (638, 12)",
        "a list of five or more is taken as it is": "scores.aspects(battery)['words'].iloc[0].split(', ')"
        " == battery['battery']",
        "The two music players draw the most": "sorted(name[:8] for name in by_product.index[:2])"
        " == ['Creative', 'MicroMP3']",
        "*Charge* has another sense": "complaints.query('product == \"norton\"')['text'].str.contains('charge').any()",
        "Most complaints are bare verdicts": "themes.attrs['no_theme'] > 0.5",
        "one that includes zero": "(costs['stars_low'] * costs['stars_high'] < 0).any()",
        "guests who meet rude staff": "costs.index.str.contains('staff').any()",
    },
    "10": {
        "saying *positive* every time beats SO-PMI": "results['accuracy'].idxmin() == 'SO-PMI'",
        "Both put that method where it belongs": "set(results[['balanced_accuracy', 'kappa']].idxmin())"
        " == {'Always positive'}",
        "more positive reviews are called negative": "errors = results.confusion.loc['The general model']\n"
        "errors.loc['positive', 'negative'] > errors.loc['negative', 'positive']",
        "The p-value is far above 0.05": "second['p_value'].iloc[1] > 0.2",
        "250 of the 1,250 are negative": "((truth == 'negative').sum(), len(reviews)) == (250, 1250)",
        "own count lies outside the corrected interval": "negative['share_low'] < 0.2 < negative['share_high']"
        " < model_on_all",
        "their interval is wider": "negative['sample_low'] < negative['share_low'] < negative['share_high']"
        " < negative['sample_high']",
        "a sum grows, a rate falls, and sentiment stays level": "ratio = relative.iloc[-1] / relative.iloc[0]\n"
        "ratio.iloc[1] < 0.5 and abs(ratio.iloc[2] - 1) < 0.1",
        "over twice as positive": "by_length['SO-PMI score'].iloc[-1] > 2 * by_length['SO-PMI score'].iloc[0]",
        "nearly as wide as that of the sample alone": "poor = results.shares.loc[('SO-PMI', 'negative')]\n"
        "poor['share_high'] - poor['share_low'] > 0.85 * (poor['sample_high'] - poor['sample_low'])",
    },
}


@pytest.mark.parametrize(("number", "words"), [(number, words) for number in CLAIMS for words in CLAIMS[number]])
def test_the_text_says_it_and_the_result_bears_it_out(number, words):
    answers = [text for key, text in solutions().items() if key.startswith(number)]
    assert words in " ".join(" ".join([*(cell.source for cell in cells(number)), *answers]).split())
    assert execute(CLAIMS[number][words], dict(ran(number).names))


def test_the_table_of_sister_terms_shows_each_swapped_word():
    saved = next(cell for cell in cells("05") if "sisters=True" in cell.source).outputs[-1].data["text/html"]
    for text in ran("05").names["strongest"]["text"].head(6):
        assert text in saved
