import numpy as np
import pandas as pd
import pytest

from classifiers.errors import DataError
from classifiers.estimators import LstmScorer
from classifiers.scale import Scale
from classifiers.scorers.lstm.vocabulary import WordVectors, most_frequent, rows_of
from classifiers.search.selection import select
from classifiers.splits import reserve

torch = pytest.importorskip("torch")

from classifiers.scorers.lstm.network import LstmNetwork, Shape  # noqa: E402

TINY = {"units": 8, "dimensions": 8, "dropout": 0.1, "learning_rate": 0.03, "epochs": 2}
SHAPES = [
    Shape(layers, both, 5, pooling, 3)
    for layers in (1, 2)
    for both in (False, True)
    for pooling in ("mean", "last")
]


def table_of(essays):
    table = pd.DataFrame({"word_sequence": pd.Series(list(essays), dtype=object)})
    table.attrs["kinds"] = {"word_sequence": "word_sequence"}
    return table


def ordered_pairs(n, seed):
    """Pairs of essays with the same words. The grade is 1 where word 100 comes before word 200."""
    random, essays = np.random.default_rng(seed), []
    for _ in range(n // 2):
        words = random.integers(1, 12, random.integers(5, 12))
        places = np.sort(random.choice(len(words), 2, replace=False))
        for pair in ([200, 100], [100, 200]):
            words[places] = pair
            essays.append(words.copy())
    return table_of(essays), np.arange(n) % 2


def embeddings_of(scorer):
    return scorer.export()["learned"]["weights"]["embeddings.weight"]


@pytest.mark.parametrize("variant", [{}, {"pooling": "last", "bidirectional": True, "head": "regression"}])
def test_it_learns_a_pattern_that_only_word_order_shows(variant):
    scorer = LstmScorer(**TINY | variant | {"epochs": 8}).fit(*ordered_pairs(300, seed=0))
    unseen, grades = ordered_pairs(200, seed=1)
    assert scorer.score(unseen, grades) > 0.9
    assert scorer.score(
        table_of(np.sort(words) for words in unseen["word_sequence"]), grades
    ) == pytest.approx(0)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_padded_batch_gives_what_torchs_own_lstm_gives_each_essay_alone(shape):
    random = np.random.default_rng(0)
    network = LstmNetwork(shape, random.normal(size=(20, 4)).astype(np.float32))
    reference = torch.nn.LSTM(4, shape.units, shape.layers, bidirectional=shape.bidirectional)
    for theirs, ours in zip(reference.parameters(), network.lstms.parameters(), strict=True):
        theirs.data.copy_(ours)
    essays = [random.integers(20, size=length) for length in (7, 1, 30, 2)]
    for rows, found in zip(essays, network.outputs(essays, batch_size=4), strict=True):
        states, (last, _) = reference(network.embeddings(torch.from_numpy(rows)))
        pooled = states.mean(dim=0) if shape.pooling == "mean" else last[-1 - shape.bidirectional :].ravel()
        np.testing.assert_allclose(found, network.output(pooled).detach(), atol=1e-6)


@pytest.mark.parametrize("head", ["softmax", "regression"])
def test_a_restored_scorer_gives_each_essay_exactly_the_same_alone(head):
    table, grades = ordered_pairs(40, seed=0)
    scorer = LstmScorer(**TINY, head=head, layers=2, bidirectional=True, max_words=8).fit(table, grades)
    restored = LstmScorer.restore(scorer.export())
    alone = np.hstack([restored.decide(table[row : row + 1]) for row in range(40)])
    np.testing.assert_array_equal(alone, scorer.decide(table))


def test_the_vocabulary_is_the_most_frequent_words_in_key_order():
    vocabulary = most_frequent([np.array([9, 9, 9, 5]), np.array([7, 7, 3])], 3)
    assert vocabulary.tolist() == [3, 7, 9]
    assert rows_of(np.array([9, 5, 3, 10, 1]), vocabulary).tolist() == [3, 0, 1, 0, 0]


def test_unknown_words_are_all_alike_and_words_past_the_limit_are_not_read():
    scorer = LstmScorer(**TINY, max_words=3).fit(*ordered_pairs(40, seed=0))
    essays = [[1, 777], [1, 888], [1, 2], [1, 2, 3], [1, 2, 3, 100], [], None, [777]]
    values = scorer.decide(table_of(essays)).values
    assert values[0] == values[1] != values[2]
    assert values[3] == values[4]
    assert values[5] == values[6] == values[7]


def test_essays_without_words_can_be_trained_on():
    scorer = LstmScorer(**TINY).fit(table_of([[], []]), [0, 1], groups=[4, 4])
    assert np.isfinite(scorer.decide(table_of([[5]]))).all()


def test_the_held_out_essays_are_whole_groups_and_give_no_words():
    table = table_of([row // 2] for row in range(40))
    scorer = LstmScorer(**TINY, held_out=0.25).fit(table, np.arange(40) % 2, groups=np.arange(40) // 2)
    assert len(scorer.vocabulary_) == 15


def test_the_weights_are_those_of_the_best_epoch_on_the_held_out_essays():
    grades = np.arange(80) % 2
    held = reserve(range(80), grades, None, LstmScorer().held_out, seed=0)
    # The one word gives the grade away, but the held-out essays have it the other way round.
    table = table_of((grades ^ held)[:, None])
    long = LstmScorer(**TINY | {"epochs": 6}).fit(table, grades)
    assert long.epoch_ < 6
    assert long.held_out_qwk_[long.epoch_ - 1] == max(long.held_out_qwk_)
    short = LstmScorer(**TINY | {"epochs": long.epoch_}).fit(table, grades)
    np.testing.assert_allclose(short.decide(table), long.decide(table), atol=1e-4)


def test_pretrained_vectors_stay_if_fixed_and_move_if_learned():
    vectors = WordVectors(
        "two", np.array([200, 999, 1], np.uint32), np.arange(9, dtype=np.float32).reshape(3, 3)
    )
    fixed, learned, random = (
        embeddings_of(LstmScorer(**TINY, vectors=vectors, embeddings=kind).fit(*ordered_pairs(40, seed=0)))
        for kind in ("fixed", "learned", "random")
    )
    np.testing.assert_array_equal(fixed[[1, -1]], [[6, 7, 8], [0, 1, 2]])
    assert 0 < np.abs(learned - fixed)[[1, -1]].max() < 0.5
    assert random.shape == (len(fixed), 8)


@pytest.mark.skipif(torch.cuda.is_available(), reason="only a CPU gives the same last digits")
def test_the_seed_alone_decides_the_result():
    table, grades = ordered_pairs(40, seed=0)
    grid = {"lstm": {name: [value] for name, value in TINY.items()}}
    arguments = table.assign(constant=1.0), grades, Scale.of(["0", "1"]), np.arange(40) // 20
    one, two, other = (
        select(*arguments, clf="lstm", grid=grid, seed=seed, jobs=jobs).values
        for seed, jobs in [(0, 1), (0, 2), (1, 1)]
    )
    np.testing.assert_array_equal(one, two)
    assert not np.array_equal(one, other)


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"pooling": "max"}, "pooling is mean or last, but got 'max'"),
        ({"units": 2.5}, "units is a whole number from 1 to 1,024"),
        ({"dropout": 1}, "dropout is at least 0 and below 1"),
        ({"bidirectional": "yes"}, "true or false"),
        ({"vectors": "sv.bin"}, "read from a fastText file"),
        ({"embeddings": "fixed"}, "start from pretrained vectors"),
    ],
)
def test_a_bad_setting_is_named(params, message):
    with pytest.raises(DataError, match=message):
        LstmScorer(**params).fit(*ordered_pairs(10, seed=0))


@pytest.mark.parametrize("table", [pd.DataFrame({"words": [1.0, 2.0]}), table_of(["ett ord", "två ord"])])
def test_a_table_without_word_keys_is_refused(table):
    with pytest.raises(DataError, match="word_sequence"):
        LstmScorer().fit(table, [0, 1])


@pytest.mark.parametrize(
    "damage",
    [
        lambda state: state["params"].update(units=9),
        lambda state: state["params"].update(layers=10**9),
        lambda state: state.update(vocabulary=state["vocabulary"][1:]),
        lambda state: state["weights"].pop("output.bias"),
        lambda state: state["weights"]["output.bias"].fill(np.nan),
        lambda state: state["weights"]["embeddings.weight"][1:].fill(1e38),
    ],
)
def test_a_damaged_state_is_refused(damage):
    state = LstmScorer(**TINY).fit(*ordered_pairs(10, seed=0)).export()
    damage(state["learned"])
    with pytest.raises(ValueError):
        LstmScorer.restore(state)
