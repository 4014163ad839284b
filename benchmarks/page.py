"""The page's server with a teacher's year stored: five classes of 30, with 20 graded assignments each."""

import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from benchmarks.harness import Rows, Trial, benchmark
from betyg.data.demo import DEMO_ESSAYS
from betyg.school.assessment import Mark
from betyg.school.draft import Draft
from betyg.school.pupil import Pupil
from betyg.store.workspace.database import Database
from betyg.store.workspace.records import ClassRecord, EssayRecord
from betyg.store.workspace.store import Store
from betyg.wording import Phrases
from betyg.workspace.editing import assessing, assignments, classes, essays
from tests.support.serving import word_file
from tests.support.teacher import Teacher, teacher_of

CLASSES, PUPILS, ASSIGNMENTS = 5, 30, 20
SCALE = "IG, G, VG, MVG"
FIRST_NAMES = ["Alva", "Bo", "Cecilia", "David", "Elsa", "Farid"]
SURNAMES = ["Åkerlind", "Testberg", "Provsson", "Ekdal", "Nyström"]
NAMES = [f"{first} {last}" for first in FIRST_NAMES for last in SURNAMES]
REPEATS = 15
SAVE_MS, SCREEN_MS = 200, 300


def store_year(path: Path, demo: pd.DataFrame, assignments_each: int) -> None:
    """Each essay has a grade, four levels, a comment and five marks, and all of it is in the history."""
    store = Store(database := Database.open(path))
    with database.changing():
        for number in range(CLASSES):
            school_class = store.add(ClassRecord(name=f"9{'ABCDE'[number]}"))
            pupils = [classes.enrol(store, school_class.id, Pupil(name), is_listed=True) for name in NAMES]
            for turn in range(assignments_each):
                settings = {"name": f"Uppgift {turn}", "class_name": school_class.name, "scale": SCALE}
                id = assignments.add_assignment(store, settings, "sv", Phrases("sv"))
                written = demo.sample(PUPILS, random_state=turn).itertuples()
                for place, (pupil, row) in enumerate(zip(pupils, written, strict=True), 1):
                    essay = store.add(EssayRecord(assignment=id, number=place, draft="", pupils=(pupil.id,)))
                    assess(store, essays.add_draft(store, essay.id, Draft("", row.text)).id, row.grade)
    database.close()


def assess(store: Store, draft_id: str, grade: str) -> None:
    levels = dict.fromkeys(("content", "structure", "language", "conventions"), grade)
    with store.recording():
        changes = {"grade": grade, "levels": levels, "comment": "Tydlig tes. Utveckla motargumentet. " * 5}
        assessing.assess(store, draft_id, "teacher", changes, {})
    with store.recording():
        marks = tuple(
            Mark(start, start + 20, "content", "Ge ett exempel här.") for start in range(0, 500, 100)
        )
        store.change(assessing.assessment_of(store, draft_id), marks=marks)


def timed(
    trial: Trial, what: str, work: Callable[[int], object], most: float | None, repeats: int = REPEATS
) -> dict[str, object]:
    times = []
    for turn in range(repeats):
        start = time.process_time(), time.perf_counter()
        work(turn)
        times.append((1000 * (time.process_time() - start[0]), 1000 * (time.perf_counter() - start[1])))
    (cpu, clock), slowest = np.median(times, axis=0), np.max(times, axis=0)[0]
    trial.expect(what, slowest, most=most)
    return {
        "what": what,
        "median, CPU ms": round(cpu),
        "slowest, CPU ms": round(slowest),
        "median, clock ms": round(clock),
        "aim, ms": most,
    }


def measured(trial: Trial, teacher: Teacher, demo: pd.DataFrame) -> Rows:
    newest = teacher.overview()["assignments"][0]
    id = teacher.assignment(scale=SCALE, class_name=newest["class_name"])
    handed_in = demo.sample(PUPILS, random_state=trial.seed).set_axis(NAMES)
    files = {f"{name}.docx": word_file(text) for name, text in handed_in["text"].items()}
    teacher.opened(newest["id"], summary=True)  # Loads what the server loads while she finds her files.
    table = [
        timed(
            trial,
            "30 Word files added and analysed",
            lambda _: (teacher.add_files(id, files), teacher.opened(id)),
            None,
            1,
        )
    ]
    rows = teacher.opened(id, summary=True)["rows"]

    def save(turn: int) -> None:
        teacher.assess(rows[turn], grade=handed_in["grade"][rows[turn]["name"]])

    def save_and_show(turn: int) -> None:
        save(REPEATS + turn)
        teacher.overview(assignment=id, essay=rows[REPEATS + turn]["id"])

    table += [
        timed(trial, "a grade saved", save, SAVE_MS),
        timed(trial, "a grade saved, and the suggestions updated", save_and_show, SAVE_MS),
    ]
    if not all(row["grade"] for row in teacher.opened(id)["rows"]):
        raise RuntimeError("A grade wasn't saved.")
    screens = {
        "the list of assignments": lambda _: {},
        "an assignment": lambda _: {"assignment": id},
        "an essay": lambda turn: {"assignment": id, "essay": rows[turn]["id"]},
        "the summary": lambda _: {"assignment": id, "summary": True},
        "a class's table": lambda _: {"class": newest["class_id"]},
        "a pupil's term": lambda turn: {"pupil": rows[turn]["pupils"][0]},
    }
    for what, wanted in screens.items():
        table.append(
            timed(trial, what, lambda turn, wanted=wanted: teacher.overview(**wanted(turn)), SCREEN_MS)
        )  # type: ignore[misc]
    teacher.prefer(hide_names=True)
    table.append(
        timed(
            trial,
            "an essay, with names hidden",
            lambda turn: teacher.overview(**screens["an essay"](turn)),
            SCREEN_MS,
        )
    )
    return [
        *table,
        timed(trial, "a backup taken", lambda _: teacher.client.app.state.doorkeeper.back_up(), None, 1),
    ]


@benchmark
def speed(trial: Trial) -> Rows:
    """In one process with its client, whose time is included. The browser's drawing isn't."""
    demo = pd.read_csv(DEMO_ESSAYS)
    with TemporaryDirectory() as folder:
        store_year(path := Path(folder, "workspace.sqlite"), demo, 2 if trial.quick else ASSIGNMENTS)
        teacher = teacher_of(path)
        try:
            with teacher.client:
                return measured(trial, teacher, demo)
        finally:
            teacher.stop()
