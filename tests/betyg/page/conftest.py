import pandas as pd
import pytest

from betyg.workspace.workspace import ClassResult, Workspace
from tests.support.teacher import teacher_of

NAMES = [
    "Alva Berg", "Bo Lind", "Cecilia Åström", "David Öhman", "Elsa Nyman", "Farid Haddad",
    "Greta Sjö", "Hugo Ek",
]  # fmt: skip
LETTER_OF = {"IG": "F", "G": "E", "VG": "C", "MVG": "A"}


@pytest.fixture
def start():
    """Starts the application on a workspace's file, and gives its teacher."""
    teachers = []

    def teacher_at(path, model=None, **options):
        teachers.append(teacher_of(path, model, **options))
        return teachers[-1]

    yield teacher_at
    for teacher in teachers:
        teacher.stop()


@pytest.fixture
def workspace_file(tmp_path):
    return tmp_path / "data" / "workspace.sqlite"


@pytest.fixture
def teacher(start, workspace_file):
    return start(workspace_file)


@pytest.fixture
def unanalysed(monkeypatch):
    """No class is compared, which is most of what a test would cost."""
    monkeypatch.setattr(Workspace, "result", lambda *_: ClassResult())
    monkeypatch.setattr(Workspace, "_finished_comparison", lambda *_, **__: None)


@pytest.fixture(scope="session")
def pupils(demo_essays):
    """Eight essays on one topic, two of each grade, by name: `text` and `grade` from F to A."""
    essays = pd.read_csv(demo_essays).head(26).groupby("grade").head(2).set_axis(NAMES)
    return essays.assign(grade=essays["grade"].map(LETTER_OF))[["text", "grade"]]
