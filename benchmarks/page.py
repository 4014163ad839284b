"""The page's server, as a process of its own that is asked over HTTP. The browser's drawing isn't timed."""

import io
import os
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil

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
from tests.support.serving import POLL_SECONDS, served, word_file
from tests.support.teacher import Teacher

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


@dataclass
class Server:
    teacher: Teacher
    process: psutil.Process
    trial: Trial
    megabytes: float = 0.0
    """Its peak, once it has ended."""

    def timed(
        self, what: str, work: Callable[[int], object], most: float | None, repeats: int = REPEATS
    ) -> dict[str, object]:
        times = []
        for turn in range(repeats):
            start = np.array([time.perf_counter(), sum(self.process.cpu_times()[:2])])
            work(turn)
            times.append(1000 * (np.array([time.perf_counter(), sum(self.process.cpu_times()[:2])]) - start))
        (median, cpu), (slowest, slowest_cpu) = np.median(times, axis=0), np.max(times, axis=0)
        self.trial.expect(f"{what}, in ms,", slowest, most=most)
        figures = {
            "median, ms": median,
            "slowest, ms": slowest,
            "median CPU, ms": cpu,
            "most CPU, ms": slowest_cpu,
        }
        return {"what": what, **{name: round(value) for name, value in figures.items()}, "aim, ms": most}

    def wait_until_idle(self) -> None:
        """It loads its models while she is finding her files."""
        while self.process.cpu_percent(interval=1) > 2:
            pass


@contextmanager
def started(trial: Trial, fill: Callable[[Path], None] = lambda _: None) -> Iterator[Server]:
    with TemporaryDirectory() as folder:
        fill(path := Path(folder, "workspace.sqlite"))
        with served(path) as running, running.client() as client:
            yield (server := Server(Teacher(client), psutil.Process(running.process.pid), trial))
            server.teacher.post("quit")
            usage = os.wait4(running.process.pid, 0)[2]
            server.megabytes = usage.ru_maxrss * (1 if psutil.MACOS else 1024) / 1e6


def handed_in(trial: Trial) -> tuple[dict[str, bytes], dict[str, str]]:
    """A class's Word files, and the grades by pupil."""
    essays = pd.read_csv(DEMO_ESSAYS).sample(PUPILS, random_state=trial.seed).set_axis(NAMES)
    return {f"{name}.docx": word_file(text) for name, text in essays["text"].items()}, dict(essays["grade"])


@benchmark
def speed(trial: Trial) -> Rows:
    """With a year stored: five classes of 30, with 20 graded assignments each."""
    demo, (files, grades) = pd.read_csv(DEMO_ESSAYS), handed_in(trial)
    with started(trial, lambda path: store_year(path, demo, 2 if trial.quick else ASSIGNMENTS)) as server:
        teacher, timed = server.teacher, server.timed
        stored = teacher.overview()["assignments"]
        id = teacher.assignment(scale=SCALE, class_name=stored[0]["class_name"])
        server.wait_until_idle()
        table = [timed("30 Word files added", lambda _: teacher.add_files(id, files), None, 1)]
        rows = teacher.overview(assignment=id)["assignment"]["rows"]

        def save(turn: int) -> None:
            teacher.assess(rows[turn], grade=grades[rows[turn]["name"]])

        def show_essay(turn: int) -> None:
            teacher.overview(assignment=id, essay=rows[turn]["id"])

        table += [
            timed("a grade saved while the class is analysed", save, SAVE_MS, 5),
            timed("an essay while the class is analysed", show_essay, SCREEN_MS, 5),
        ]
        teacher.opened(id, summary=True)
        table += [
            timed("a grade saved", lambda turn: save(5 + turn), SAVE_MS, 9),
            timed(
                "a grade saved, and the suggestions updated",
                lambda turn: (save(15 + turn), show_essay(turn)),
                SAVE_MS,
            ),
        ]
        teacher.ask("GET", "revision")
        table.append(timed("a grade saved while a backup is taken", lambda _: save(14), SAVE_MS, 1))
        server.wait_until_idle()
        if {name: row["grade"] for name, row in teacher.rows(id).items()} != grades:
            raise RuntimeError("A grade wasn't saved.")
        screens: dict[str, Callable[[int], object]] = {
            "the list of assignments": lambda _: teacher.overview(),
            "an assignment": lambda _: teacher.overview(assignment=id),
            "an essay": show_essay,
            "the summary": lambda _: teacher.overview(assignment=id, summary=True),
            "a class's table": lambda _: teacher.overview(**{"class": stored[0]["class_id"]}),
            "a pupil's term": lambda turn: teacher.overview(pupil=rows[turn]["pupils"][0]),
            "the history": lambda _: teacher.ask("GET", "changes"),
        }
        table += [timed(what, work, SCREEN_MS) for what, work in screens.items()]
        teacher.prefer(hide_names=True)
        table.append(timed("an essay, with names hidden", show_essay, SCREEN_MS))
        teacher.prefer(hide_names=False)
        return [
            *table,
            timed("a backup downloaded", lambda _: teacher.file("backup"), None, 1),
            timed(
                "an assignment that isn't analysed yet",
                lambda turn: teacher.overview(assignment=stored[turn]["id"]),
                SCREEN_MS,
                5,
            ),
        ]


@benchmark
def sheets(trial: Trial) -> Rows:
    """One assignment's sheets as a zip of Word files, from texts that aren't analysed yet."""
    essays, count = pd.read_csv(DEMO_ESSAYS)["text"], 30 if trial.quick else 300
    with started(trial) as server:
        texts = {f"Elev {at}": f"{essays[at % len(essays)]} Det var dag {at}." for at in range(count)}
        packed = server.teacher.file(f"assignments/{server.teacher.assignment(texts)}/sheets.zip")
        made, cpu = len(zipfile.ZipFile(io.BytesIO(packed)).namelist()), sum(server.process.cpu_times()[:2])
    trial.expect("the number of sheets", made, least=count)
    trial.expect("the server's memory, in MB,", server.megabytes, most=600)
    return [{"sheets": made, "CPU time, s": cpu, "memory, MB": server.megabytes}]


@benchmark
def encoder(trial: Trial) -> Rows:
    """From a class of 30 being added, with its first essay open. The encoder must be downloaded already."""
    with started(trial) as server:
        teacher = server.teacher
        teacher.post("encoder", wanted=True)
        if teacher.overview()["setup"]["encoder"]["state"] != "on":
            raise RuntimeError("The encoder isn't downloaded.")
        id = teacher.assignment(scale=SCALE)
        server.wait_until_idle()
        teacher.add_files(id, handed_in(trial)[0])
        start, table = (time.perf_counter(), sum(server.process.cpu_times()[:2])), []
        essay = teacher.overview(assignment=id)["assignment"]["rows"][0]["id"]
        stages: list[tuple[str, Callable[[dict], object], int | None]] = [
            (
                "the first essay's marks, from the rules",
                lambda shown: shown["essays"][essay]["findings"] is not None,
                3,
            ),
            (
                "the first essay's marks, with the encoder's",
                lambda shown: not shown["essays"][essay]["refining"],
                3,
            ),
            ("the class compared", lambda shown: not shown["analysis"], None),
            ("the class compared with the encoder", lambda shown: not shown["refining"], None),
            (
                "every essay's marks, and the sheets",
                lambda _: teacher.file(f"assignments/{id}/sheets.html"),
                60,
            ),
        ]
        for what, is_done, most in stages:
            while not is_done(teacher.overview(assignment=id, essay=essay)["assignment"]):
                time.sleep(POLL_SECONDS)
            clock, cpu = time.perf_counter() - start[0], sum(server.process.cpu_times()[:2]) - start[1]
            trial.expect(f"{what}, in seconds,", clock, most=most)
            table.append({"what": what, "after, s": clock, "CPU time, s": cpu, "aim, s": most})
    trial.expect("the server's memory, in MB,", server.megabytes, most=1500)
    return [*table[:-1], table[-1] | {"memory, MB": server.megabytes}]
