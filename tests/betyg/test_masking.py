"""Names are masked, and ordinary words aren't."""

import re

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import betyg as api
from betyg.school.masking import Masker
from betyg.school.pupil import Pupil
from featurizer import load_pack

FILLER = "Vi har pratat länge om den här frågan i skolan, och alla tycker olika om den. " * 5


def blotted(text):
    return re.sub(r"\[(.*?)\]", lambda found: re.sub(r"\S", "•", found[1]), text)


def check(files, lang="sv", **keywords):
    """What stands in brackets is to be masked, and nothing else."""
    right = list(map(blotted, files.values()))
    plain = {name: re.sub(r"[][]", "", text) for name, text in files.items()}
    assert list(api.anonymise(plain, lang=lang, **keywords)["text"]) == right


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("åkerlindalva", "[Alva Åkerlind 9A]\n\nDet tycker [Alva] och [Åkerlinds] mamma om ett lind."),
        ("akerlindalva", "Min bror kallar mig [Alva]. Vi bor på en åker."),
        ("ekbo", "Vi vill bo vid en ek, säger [Bo Ek]. Det tycker [Bo]."),
        ("Asa_Oberg", "Så tänker [Åsa Öberg] och [ÅSA ÖBERG]."),
        ("DavidLind", "Fråga [David Lind] under en lind. [Davids] svar kommer."),
        (
            "Greta Holm",
            "[Gretas] text är [Greta Holms] uppsats. Skriv till [greta.holm@example.org]. /[greta]",
        ),
        (
            "Greta Holm",
            "Mitt nummer är [050101-1234], [200501011234] eller [070-174 06 05]. År 2005 kom 123456.",
        ),
        ("Greta Holm", "Följ @[greta_holm] eller [GretaHolm], alltså [Greta Maria Holm] och [Greta H]."),
        ("Hans Lind", "Av [Hans]\n\nJag och hans bror gick hem. Hans bror var trött, sa [Hans]."),
        ("Hans Lind", "Jag läser hans/hennes bok av hans bror.\n\n/[hans]"),
        ("Dag Berg", "EN DAG I SKOLAN\n\nDet är dags. Varje dag. Berg är höga, säger [Dag Berg]."),
        ("Hans Lind", "[Hans] cyklade hem. Hans cykel är röd. [Hans] är min vän, och hans syster också."),
        ("Björn Ek", "[Björn] gick hem."),
        ("Dag Berg", "Varje dag är fin. [Dag] sa det."),
        ("Björn Ek", "Vi såg en björn. Björn är farligt att äta."),
        ("Anna-Karin von Essen", "Det sa [Anna-Karin von Essen] till mig."),
        (
            "Det är dags att vi pratar om mobilen",
            "Det är dags att vi pratar om mobilen\n\nMobilen stör. Det är dags.",
        ),
        ("Sverige behöver fler lärare", "Sverige behöver fler lärare\n\nI Sverige saknas de."),
        ("mobiler stör lektioner", "Mobiler stör lektioner\n\nMobiler är dyra."),
        ("Dag Björklund", "Det tycker [Dag Björklund] varje dag."),
        ("hans_lind", "Det tycker [Hans Lind] och hans bror."),
        ("Greta mobiler", "Mobiler stör, tycker [Greta]."),
        ("Greta Holm", "Det tycker jag.\r\n\r\nMvh [G. Holm]\r\n"),
        ("Greta Holm", "[HOLM, GRETA] (klass [9A])\n\nDet tycker jag."),
        ("Min Kim", "Min bror och [Min Kim] läser min bok."),
        ("Min Sommar", "Min Sommar\n\nMin sommar var kort."),
        ("Vera Ny", "Det är en ny bok, säger [Vera Ny]."),
        ("Mobilen", "Mobilen\n\nMobilen stör oss alla."),
        ("Sociala Medier", "Sociala Medier\n\nSociala medier tar tid."),
        ("Skolans framtid", "Skolans framtid\n\nSkolans framtid är ljus."),
        ("uppsats1", f"Namn: [Samira Provsson]\nKlass: [9B]\n\n{FILLER}Det tycker [Samira]."),
        ("uppsats1", f"{FILLER}\n\nMed vänliga hälsningar\n[Samira Provsson], [9B]"),
        ("uppsats1", f"{FILLER} /[Samira]"),
        ("uppsats1", "Astrid Lindgren skrev om Emil i Småland. Boken lästes av alla."),
    ],
)
def test_a_writer_is_masked(name, text):
    check({name: text})


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("berg-nilssonannakarin_41_9001_a", "Jag, [Anna-Karin Berg-Nilsson], kallas [Anna-Karin]."),
        ("Aasa_Oeberg", "Det tycker [Åsa Öberg]."),
        ("Zoë Müller", "Det tycker [Zoe Mueller]."),
        ("9A_David_Lind_debatt_mobiler", "Mobiler är dyra, tycker [David Lind]."),
        ("Mobilen i skolan (David Lind)", "Mobilen i skolan är bra, tycker [David]."),
        ("Greta Holm och Nils Ekdal", "Det tycker [Greta] och [Nils]."),
        ("Gretas novell om havet", "Det tycker [Greta] om havet."),
        ("Greta", "Det tycker [Greta Holm]."),
        ("Grupp A_7101_assignsubmission_file/Greta Holm", "Det tycker [Greta] i grupp A."),
        ("Greta Holm_7101_assignsubmission_file/Harry Potter", "[Greta] läser Harry Potter."),
        ("Boken om Harry Potter", "Jag läser Harry Potter."),
        ("Sverige", "Sverige\n\nJag bor i Sverige."),
        ("Hans Lind", "[Hans] gick hem. Hans bror kom.\n\nHälsningar [hans]"),
        ("uppsats", "Hej! Jag heter [Samira Provsson] och går i nian. Det tycker [Samira]."),
        ("uppsats", f"Förnamn: [Samira]\nEfternamn: [Provsson]\n\n{FILLER}"),
        ("uppsats", f"{FILLER}\n\nSkriven av [Samira Provsson] i klass [9B]"),
        ("uppsats", f"{FILLER}\n\n– [Samira Provsson]\n"),
        ("uppsats", "Mejla [samira.provsson@example.org] eller ring [08-465 004 00], säger [Samira]."),
        ("uppsats", "Åren 1939-1945 dog 60 000 000, och matchen kl. 08-10 slutade 0-2."),
    ],
)
def test_a_file_names_its_writer_in_many_ways(file, text, tmp_path):
    (path := tmp_path / f"{file}.txt").parent.mkdir(exist_ok=True)
    path.write_text(re.sub(r"[][]", "", text), encoding="utf-8")
    assert list(api.anonymise(tmp_path)["text"]) == [blotted(text)]


def test_classmates_are_masked():
    files = {
        "alm_cia": "Jag, [Nils Testberg] och [Samira] läste.",
        "uppsats2": f"Av [Samira Provsson]\n\n{FILLER}",
    }
    check(files, class_list=["Nils Testberg", "Cia Alm"])


def test_classmates_from_canvas_are_masked():
    check({"åkerlindalva": "Jag och [Nils] läste.", "testbergnils": "[Alva Åkerlind] läste ett test."})


def test_a_table_may_name_its_pupils_by_their_files_or_as_authors():
    check({"åkerlindalva_41_9001_a.docx": "Det tycker [Alva Åkerlind].", "Hans Lind.docx": "Det sa [Hans]."})
    table = pd.DataFrame({"id": [1], "text": ["Det tycker Greta."], "Författare": ["Greta Holm"]})
    assert list(api.anonymise(table)["text"]) == ["Det tycker •••••."]


def test_english():
    check({"Will Brown": "By [Will Brown]\n\nWill you read [Will's] brown book? I will."}, lang="en")


@given(
    st.lists(
        st.sampled_from(["Åsa", "A\u030asa", "Öberg", " ", "\n", "/", "s", "İ", "ﬁ", "😀", "@", ".", "9A"])
    )
)
def test_the_text_keeps_its_length_and_its_other_letters(parts):
    text = "".join(parts)
    result = Masker([Pupil("Åsa Öberg")], load_pack("sv")).mask(text)
    assert all(new in (old, "•") for old, new in zip(text, result, strict=True))
    assert not re.search(r"(?<!\S)Öberg(?!\S)", result)


def test_the_command(betyg, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "åkerlindalva_41_9001_uppsats.txt").write_text(
        "Hej från Alva Åkerlind.", encoding="utf-8"
    )
    (tmp_path / "in" / "tom.txt").write_text("")
    assert "1 ställe dolt" in betyg("anonymise", tmp_path / "in", "-o", tmp_path / "out.csv").stdout
    table = pd.read_csv(tmp_path / "out.csv", keep_default_na=False)
    assert table.to_dict("list") == {"id": [1, 2], "text": ["", "Hej från •••• ••••••••."]}
