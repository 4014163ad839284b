import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from betyg import suggest
from betyg.data.demo import DEMO_ESSAYS
from betyg.model.flags.batch import BATCH_ARRAYS, topic_and_task_flags
from betyg.model.flags.checks import SIGNALS, false_alarm_rates, unsupported_checks
from betyg.model.flags.flag import NO_GRADE, Flag
from betyg.review.batch import Batch
from betyg.review.model_input import wholly
from betyg.school.assignment import Assignment
from betyg.school.draft import Draft
from featurizer.extractor import FeatureExtractor
from featurizer.pack import load_pack
from tests.support.odd_texts import NOT_PROSE, OTHER_LANGUAGES, RECIPE, WEAK_SWEDISH

DEMO = pd.read_csv(DEMO_ESSAYS)
TASKS = pd.read_csv(DEMO_ESSAYS.with_name("tasks.csv"), index_col="topic")["task"]


EXTRACTOR = FeatureExtractor("sv", SIGNALS, BATCH_ARRAYS)


def analysed(*texts):
    return EXTRACTOR.transform(list(texts)).assign(text=list(texts))


@pytest.fixture(scope="module")
def by_topic():
    return {topic: analysed(*own) for topic, own in DEMO.groupby("topic")["text"] if topic != "person"}


def reviewed(*tables, task="", extractor=EXTRACTOR):
    rows = pd.concat(tables, ignore_index=True)
    drafts = [Draft(f"e{at}", text) for at, text in enumerate(rows["text"])]
    everything_belongs = wholly(draft.id for draft in drafts)
    batch = Batch(drafts, Assignment("9A", (), "sv", task or ""), extractor, belonging=everything_belongs)
    batch.review(rows, by_model=False)
    return batch.finish()


def names(*tables, **given):
    return [{flag.name for flag in review.flags} for review in reviewed(*tables, **given)]


def test_a_genuine_class_is_left_alone(by_topic):
    assert sum(map(bool, names(by_topic["mobiler"], task=TASKS["mobiler"]))) <= 1


@pytest.mark.parametrize("kind", OTHER_LANGUAGES)
def test_another_language_is_named_as_that_and_nothing_else(kind):
    assert names(analysed(OTHER_LANGUAGES[kind])) == [{"other_language"}]


def test_what_is_not_prose_gets_no_place_in_a_class():
    table = suggest({**{f"e{at}": text for at, text in enumerate(DEMO["text"][:8])}, **NOT_PROSE})
    assert list(table.index[table["rank"].isna()]) == list(NOT_PROSE)
    # Code and sums are formulas, which leave next to nothing of the pupil's own.
    assert [flags.partition(";")[0] for flags in table["flags"][8:]] == [
        *["not_prose"] * 3,
        *["fragment"] * 2,
    ]


@pytest.mark.parametrize("kind", WEAK_SWEDISH)
def test_weak_swedish_keeps_its_grade(kind, by_topic):
    assert not names(analysed(WEAK_SWEDISH[kind]), by_topic["mobiler"])[0] & NO_GRADE


def test_a_few_words_are_a_fragment_among_essays_but_not_among_sentences(by_topic):
    assert names(analysed("Hej", ""), by_topic["mobiler"])[:2] == [{"fragment"}, {"no_words"}]
    assert names(analysed("Hej", "Jag heter Eva.", "Vi bor i en liten stad.")) == [set()] * 3


def test_two_essays_on_another_subject_and_a_recipe_are_off_topic(by_topic):
    found = names(by_topic["klimat"][:2], analysed(RECIPE), by_topic["mobiler"][:24])
    assert found[:3] == [{"off_topic"}] * 3


@pytest.mark.parametrize("sizes", [(13, 13, 0), (9, 9, 9)])
def test_a_batch_of_several_prompts_is_not_flagged_wholesale(sizes, by_topic):
    found = names(*(table[:size] for table, size in zip(by_topic.values(), sizes, strict=True)))
    assert sum("off_topic" in own for own in found) <= 2


def test_the_task_alone_shows_that_a_single_text_is_off_topic(by_topic):
    found = names(analysed(RECIPE), by_topic["klimat"][:1], task=TASKS["klimat"])
    assert found == [{"off_topic"}, set()]


def test_a_second_subject_is_excused_unless_there_is_a_task(by_topic):
    tables = by_topic["lasning"][:4], by_topic["mobiler"]
    excused, with_task = (names(*tables, task=task)[:4] for task in (None, TASKS["mobiler"]))
    assert excused.count({"off_topic"}) < with_task.count({"off_topic"}) == 4


def test_a_class_lifts_a_models_stray_warning_but_not_one_for_all(by_topic):
    table, warned = by_topic["mobiler"], [Flag("off_topic")]
    assert topic_and_task_flags(table, [warned, *[[]] * 25], load_pack("sv"), None)[0] == []
    assert all(topic_and_task_flags(table, [warned] * 26, load_pack("sv"), None))


def test_copies_of_each_other_and_of_the_task_are_found(by_topic):
    table = pd.concat([by_topic["mobiler"][:3], by_topic["mobiler"][:1], analysed(TASKS["mobiler"])])
    reviews = reviewed(table, task=TASKS["mobiler"])
    assert [[(flag.name, *flag.about) for flag in review.flags] for review in reviews] == [
        [("near_copy", "e3")], [], [], [("near_copy", "e0")], [("task_copy",)],
    ]  # fmt: skip


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_a_batch_changes_nothing(seed, by_topic):
    table = pd.concat([by_topic["lasning"], by_topic["klimat"][:2]])
    order, found = np.random.default_rng(seed).permutation(len(table)), names(table)
    assert names(table.iloc[order]) == [found[at] for at in order]


def test_an_empty_batch_and_one_of_identical_essays_are_no_trouble(by_topic):
    assert names(by_topic["mobiler"][:0]) == []
    assert names(*[by_topic["mobiler"][:1]] * 9) == [{"near_copy"}] * 9


def test_a_small_pack_switches_off_the_checks_that_it_cannot_support(tmp_path):
    pack = shutil.copytree(Path(__file__).parents[1] / "fixtures" / "format-1" / "pack", tmp_path / "pack")
    texts = list(DEMO["text"][:4])
    rows = analysed(*texts).assign(word_order_gain=[0.12, 0.15, 0.18, 0.5])
    assert false_alarm_rates(rows)["scrambled"] == 0.75
    assert unsupported_checks(rows) == ["scrambled", "other_language.word_order", "not_prose.word_order"]
    assert names(rows, extractor=replace(EXTRACTOR, lang=pack)) == [*[{"scrambled"}] * 3, set()]
    with (pack / "pack.toml").open("a") as manifest:
        manifest.write('\nunsupported = ["scrambled", "capitals"]\n')
    assert names(rows, extractor=replace(EXTRACTOR, lang=pack)) == [set()] * 4
