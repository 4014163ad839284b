"""Who is who."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from betyg.school.pupil import Pupil
from betyg.school.roster import Roster, merged

NAMES = ("Alva Åkerlind", "Alva Berg", "Åsa Öberg", "Ali Hassan", "Hassan Ali", "Anna Berg", "My von Essen")
CLASS = Roster(map(Pupil, NAMES))


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("alva åkerlind", "Alva Åkerlind"),
        ("Åkerlind, Alva", "Alva Åkerlind"),
        ("ÅKERLIND ALVA", "Alva Åkerlind"),
        ("A\u030akerlind  Alva", "Alva Åkerlind"),
        ("åkerlindalva", "Alva Åkerlind"),
        ("akerlindalva", "Alva Åkerlind"),
        ("9A/Alva Berg rättad (1)", "Alva Berg"),
        ("Alva Berg/Debatt", "Alva Berg"),
        ("Min sommar - Alva Berg", "Alva Berg"),
        ("Asa_Oberg", "Åsa Öberg"),
        ("asa.oberg@example.org", "Åsa Öberg"),
        ("Hassan Ali", "Hassan Ali"),
        ("Hassan, Ali", "Ali Hassan"),
        ("vonessenmy", "My von Essen"),
    ],
)
def test_a_name_is_found_in_any_form(label, name):
    assert CLASS.find(label).pupil.name == name


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("Alva", ["Alva Åkerlind", "Alva Berg"]),
        ("Åsa", ["Åsa Öberg"]),
        ("Asa Öberg", ["Åsa Öberg"]),
        ("Alva Å", ["Alva Åkerlind"]),
        ("Alva Åkerlund", ["Alva Åkerlind"]),
        ("Anna Maria Berg", ["Anna Berg"]),
        ("alihassan", ["Ali Hassan", "Hassan Ali"]),
        ("Ann Aberg", []),
        ("Alva Nyström", []),
        ("uppsats (1)", []),
    ],
)
def test_a_doubt_is_left_to_the_teacher(label, names):
    match = CLASS.find(label)
    assert (match.is_sure, [pupil.name for pupil in match.pupils]) == (False, names)


@pytest.mark.parametrize("label", ["Alva", "Skolans framtid", "Min sommar", "uppsats 1"])
def test_the_same_label_is_the_same_pupil_only_in_a_whole_list(label):
    assert not Roster([Pupil(label)]).find(label).is_sure
    assert Roster([Pupil(label)], is_complete=True).find(label).is_sure


@pytest.mark.parametrize(
    ("known", "wanted"),
    [
        (Pupil("Bo Ek 9A"), Pupil("Bo Ek 9B")),
        (Pupil("Lag Röd 1"), Pupil("Lag Röd 2")),
        (Pupil("Bo Ek", numbers=("canvas:1",)), Pupil("Bo Ek", numbers=("canvas:2",))),
        (Pupil("Bo Ek", ("bo1@example.org",)), Pupil("Bo Ek", ("bo2@example.org",))),
        (Pupil("Bo Ek", numbers=("moodle:7",)), Pupil("Ugglorna", numbers=("moodle:7",))),
        (Pupil("Participant 7", numbers=("moodle:7",)), Pupil("Grupp A", numbers=("moodle:7",))),
    ],
)
def test_these_are_not_one(known, wanted):
    for same_assignment in (True, False):
        assert not Roster([known]).find(wanted, same_assignment=same_assignment).is_sure


def test_moodles_numbers_hold_for_one_assignment():
    roster, later = Roster([Pupil("Bo Ek", numbers=("moodle:7",))]), Pupil("Bo Ek", numbers=("moodle:8",))
    assert roster.find(later).is_sure and not roster.find(later, same_assignment=True).pupils


def test_namesakes_are_told_apart_by_their_numbers():
    roster = Roster(Pupil("Bo Ek", numbers=(f"moodle:{number}",)) for number in (71, 72))
    assert roster.find("Bo Ek (72)").pupil is roster.pupils[1] and not roster.find("Bo Ek").is_sure


def test_two_who_claim_one_pupil_both_wait():
    assert [match.is_sure for match in CLASS.pair(["Anna Berg", "Anna Berg (2)", "Alva Berg"])] == [
        False,
        False,
        True,
    ]


def test_merging_keeps_the_id_and_takes_the_better_name():
    canvas, listed = Pupil("öbergåsa", numbers=("canvas:4",)), Pupil("Åsa Öberg")
    assert merged(canvas, listed) == Pupil("Åsa Öberg", ("öbergåsa",), ("canvas:4",), canvas.id)
    assert merged(listed, canvas).name == merged(Pupil("Asa Oberg"), listed).name == "Åsa Öberg"


FORMS = ("{0} {1}", "{1}, {0}", "{0}_{1}", "{0}{1} rättad", "9A/{0} {1} - Novell", "{0}", "{1} {0} (1)")
PEOPLE = st.tuples(
    st.sampled_from(["Alva", "Älva", "Bo", "Åsa"]), st.sampled_from(["Ek", "Näs", "Nås", "Berg"])
)


@given(st.lists(PEOPLE, unique=True), st.lists(st.tuples(PEOPLE, st.sampled_from(FORMS))))
def test_a_sure_match_is_never_another_pupil_and_never_shared(listed, files):
    roster = Roster((Pupil(" ".join(person)) for person in listed), is_complete=True)
    found = [match.pupil for match in roster.pair([form.format(*person) for person, form in files])]
    for (person, form), pupil in zip(files, found, strict=True):
        assert pupil is None or pupil.name == " ".join(person) or (form == "{0}_{1}" and person not in listed)
    assert len(set(filter(None, found))) == len(list(filter(None, found)))
