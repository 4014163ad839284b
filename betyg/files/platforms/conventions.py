"""The conventions of school platforms, one declaration each. Column names are given in English and Swedish.

docs/platforms.md says which of them are checked against the platform's source code.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class DownloadLayout:
    """How a platform names the files in a download of a class's essays."""

    platform: str
    paths: tuple[str, ...]
    """Patterns for the end of a path, with the group `pupil` and any of these: `number`, the pupil's on the
    platform; `assignment`; `version`; `upload`, which grows with each file; `draft`, if not handed in;
    `title`, the file's own name."""
    proof: str
    """What only this platform puts in a path. Without it, all the files together must look like a class."""


DOWNLOADS = (
    DownloadLayout(
        "moodle",
        (r"(?P<pupil>[^/]+?)(_(?P<number>\d+)?)?_assignsubmission[_/].*",),
        proof="_assignsubmission",
    ),
    DownloadLayout(
        "teams",
        (
            r"(?P<pupil>[^/]+)/(?P<assignment>[^/]+)/(?i:Vers[a-zãó]{2,4}) ?(?P<version>\d{1,4})/[^/]+",
            r"(?i:Submitted files|Inskickade filer|Inlämnade filer|(?P<draft>Working files|Arbetsfiler))"
            r"/(?P<pupil>[^/]+)/(?P<assignment>[^/]+)/[^/]+",
        ),
        proof=r"(?i)(Submitted|Working) files/|(Inskickade |Inlämnade |Arbets)filer/",
    ),
    DownloadLayout(
        "canvas",
        (
            r"(?P<pupil>[^\W_A-ZÅÄÖ][^/_ A-ZÅÄÖ]*)(_LATE|_late)?_(?P<number>[1-9]\d*)_"
            r"((?P<upload>[1-9]\d+)_[^/]+|(text|link)\.html)",
            r"(LATE_)?anon_(?P<pupil>[^\W_]{5})_((?P<upload>[1-9]\d+)_[^/]+|(text|link)\.html)",
        ),
        proof=r"_LATE_\d+_|_\d+_text\.html$",
    ),
    DownloadLayout(
        "google forms",
        (r"(?P<title>[^/]+) - (?P<pupil>[^\W\d_][^/\d(]* [^/\d( ]+?) ?(\((?P<upload>\d+)\))?\.\w+",),
        proof=r"\(File responses\)/",
    ),
    DownloadLayout(
        "classroom",
        (r"(?P<pupil>[^\W\d_][^/]*?) [-–] (?P<title>[^/]+?) ?(\((?P<upload>\d+)\))?\.\w+",),
        proof=r"(?!)",
    ),
)


@dataclass(frozen=True)
class SheetLayout:
    """The columns of the table in which a platform gives out and takes in grades."""

    platform: str
    number: tuple[str, ...]
    number_cell: str
    """The pattern of a pupil's cell in that column. Other rows, such as `Points Possible`, are no pupils."""
    name: tuple[str, ...]
    grade: str
    """The pattern of a grade column's name."""
    needs_name: bool = True
    no_grade: tuple[str, ...] = ()
    scale: tuple[str, ...] = ()
    """The column with the grades that are allowed, one a line."""
    most_points: tuple[str, ...] = ()
    changeable: tuple[str, ...] = ()
    group: tuple[str, ...] = ()
    identifying: tuple[str, ...] = ()
    """If there are any, a filled sheet keeps only these and the assignment's column."""


CANVAS_COLUMNS = (
    "Section", "Sektion", "SIS User ID", "SIS Login ID", "SIS-användar-ID", "SIS-inloggnings-ID",
    "Integration ID", "Root Account",
)  # fmt: skip
"""One of these, or a row of `POINTS_ROW`, tells Canvas's gradebook from a teacher's own list."""
SHEETS = (
    SheetLayout(
        "moodle",
        number=("Identifier", "Identifierare"),
        number_cell=r"(?:Participant|Deltagare) ?(\d+)",
        name=("Full name", "Fullständigt namn", "Hela namnet", "Namn"),
        grade=r"(?i)Grade|Betyg",
        needs_name=False,  # Anonymous grading leaves the names out.
        no_grade=("No grade", "Inget betyg"),
        scale=("Scale", "Skala"),
        most_points=("Maximum grade", "Maximalt betyg", "Högsta betyg", "Maxbetyg"),
        changeable=("Grade can be changed", "Betyg kan ändras", "Betyget kan ändras"),
        group=("Group", "Grupp"),
    ),
    SheetLayout(
        "canvas",
        number=("ID",),
        number_cell=r"(\d+)(?:[.,]0+)?",
        name=("Student", "Elev", "LastName", "Efternamn"),
        grade=r".+ \(\d+\)",
        no_grade=("EX", "N/A"),
        identifying=(
            "Student",
            "Elev",
            "LastName",
            "FirstName",
            "Efternamn",
            "Förnamn",
            "ID",
            *CANVAS_COLUMNS,
        ),
    ),
)
POINTS_ROW = ("Points Possible", "Möjliga poäng")
CANVAS_NO_CELL = "N/A"
"""The pupil hasn't been given the assignment."""
CANVAS_EXCUSED = "EX"
MOODLE_NO = ("No", "Nej")
MOODLE_ENGLISH = "Identifier"
"""In any other language, Moodle can't read the dates in its own worksheet."""


@dataclass(frozen=True)
class FormLayout:
    """The table of a form's answers, in which the essay's column is named by the question."""

    platform: str
    time: tuple[str, ...]
    """The column that proves the platform."""
    email: tuple[str, ...]
    own: str
    """The pattern of the platform's other columns, which hold no answers."""
    counter: tuple[str, ...] = ()
    """The column that numbers the answers, and so is no pupil's id."""


FORMS = (
    FormLayout(
        "microsoft forms",
        time=("Completion time", "Slutförandetid", "Sluttid", "Start time", "Starttid"),
        email=("Email", "E-post", "E-postadress"),
        own=r"(?i)(Points|Poäng|Feedback|Återkoppling) [-–] .*|(Quiz|Test).?feedback",
        counter=("ID",),
    ),
    FormLayout(
        "google forms",
        time=("Timestamp", "Tidsstämpel", "Tidstämpel"),
        email=("Email Address", "E-postadress", "Username", "Användarnamn"),
        own=r"(?i).* \[(Score|Poäng|Feedback)\]",
    ),
)
