"""A class to try everything on. Its essays are model-written."""

import pandas as pd

from betyg.data.demo import DEMO_ESSAYS
from betyg.store.workspace.records import AssignmentRecord, ClassRecord
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.workspace.adding.storing import store_upload
from betyg.workspace.adding.uploads import pasted
from betyg.workspace.binder import Binder
from betyg.workspace.rubrics import default_rubric
from classifiers.scale import LETTERS


def add_sample(store: Store, say: Phrases) -> str:
    """The id of its assignment. If it is there already, nothing is added."""
    sample = next((known for known in store.all(ClassRecord) if known.is_sample and not known.removed), None)
    for assignment in store.all(AssignmentRecord, sample.id) if sample else ():
        if not assignment.removed:
            return assignment.id
    essays = pd.read_csv(DEMO_ESSAYS.with_name("class.csv"), keep_default_na=False)
    task = pd.read_csv(DEMO_ESSAYS.with_name("tasks.csv"), index_col="topic")["task"]["mobiler"]
    sample = sample or store.add(ClassRecord(name=say("page_notices.sample_class"), is_sample=True))
    name, rubrics = say("page_notices.sample_assignment"), (default_rubric(say),)
    id = store.add(AssignmentRecord(name, LETTERS, "sv", task, rubrics=rubrics, class_id=sample.id)).id
    texts = [
        (say("page_notices.sample_pupil", number=f"{number:02}"), essay.text, essay.grade)
        for number, essay in enumerate(essays.itertuples(), 1)
    ]
    store_upload(store, pasted(Binder.load(store, id), texts), {})
    store.describe("sample_added", id)
    return id
