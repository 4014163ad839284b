"""What docs/architecture.md says must stay true."""

import ast
import doctest
import importlib
import inspect
import re
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("betyg", "classifiers", "featurizer")
SOURCE = (*PACKAGES, "betyg_common")

# For each room, the rooms that it may import. What they may import, it may too.
BASE = "limits notices options wording"
BETYG = {
    "school": BASE,
    "data": "school",
    "model": "data",
    "marking": "data",
    "review": "model marking",
    "study": "review",
    "files": "data marking",
    "store": "files study",
    "report": "files study marking",
    "api": "store report",
    "workspace": "api",
    "web": "workspace",
    "cli": "web",
}
FEATURIZER = {
    "lexicon": "errors pack",
    "passages": "lexicon",
    "annotation": "passages annotator",
    "checker": "annotation",
    "features": "checker",
    "representations": "checker",
    "runtime": "features representations",
    "building": "runtime",
}
CLASSIFIERS = {
    "agreement": "errors inputs normal_scores scale splits state tables",
    "calibration": "agreement",
    "scorers": "calibration estimators",
    "search": "scorers",
    "audit": "agreement",
    "raters": "audit",
    "suggesting": "agreement",
}
CORE = ("school", "data", "model", "review", "study", "marking")
SCRIPT_IMPORT = re.compile(r'^(?:import|export|}).* from "(\.[^"]+)";$', re.MULTILINE)
OPTION = re.compile(r"(?<![\w(-])--[a-z]{2}")


def trees(folder):
    return {path: ast.parse(path.read_bytes()) for path in sorted((ROOT / folder).rglob("*.py"))}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def allowed(room, rooms):
    return {room}.union(*(allowed(below, rooms) for below in rooms.get(room, "").split()))


@pytest.mark.parametrize("library", ["classifiers", "featurizer", "betyg_common"])
def test_the_libraries_import_neither_each_other_nor_the_application(library):
    imported = {name.partition(".")[0] for tree in trees(library).values() for name in imports(tree)}
    assert imported & set(PACKAGES) <= {library}


def test_no_python_files_import_each_other_in_a_circle():
    modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): tree
        for package in SOURCE
        for path, tree in trees(package).items()
    }
    needs = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports(tree)} - {module}
        for module, tree in modules.items()
    }
    assert set(TopologicalSorter(needs).static_order()) >= set(modules)


def test_no_scripts_import_each_other_in_a_circle():
    needs = {
        path: {(path.parent / name).resolve() for name in SCRIPT_IMPORT.findall(path.read_text("utf-8"))}
        for path in (ROOT / "betyg/web/static").rglob("*.js")
    }
    assert any(needs.values())
    assert set(TopologicalSorter(needs).static_order()) == set(needs)


def test_only_the_commands_and_the_catalogue_name_an_option():
    shells = (ROOT / "betyg/cli", ROOT / "betyg/wording")
    naming = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for package in SOURCE
        for path, tree in trees(package).items()
        if path.parent not in shells
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and OPTION.search(node.value)
    ]
    assert naming == []


@pytest.mark.parametrize(
    ("package", "rooms"), [("betyg", BETYG), ("featurizer", FEATURIZER), ("classifiers", CLASSIFIERS)]
)
def test_imports_go_one_way(package, rooms):
    folders = {path.parent.name for path in (ROOT / package).glob("*/__init__.py")}
    assert folders - set(BASE.split()) <= set(rooms)
    against = [
        f"{path.relative_to(ROOT)} imports {name}"
        for room in rooms
        for path, tree in trees(f"{package}/{room}").items()
        for name in imports(tree)
        if name.startswith(f"{package}.") and name.split(".")[1] not in allowed(room, rooms)
    ]
    assert against == []


@pytest.mark.parametrize("room", CORE)
def test_the_core_neither_prints_nor_draws(room):
    for path, tree in trees(f"betyg/{room}").items():
        assert not {name.partition(".")[0] for name in imports(tree)} & {"click", "rich"}, path
        assert "print" not in {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}, path


def test_a_search_for_a_class_finds_one_definition():
    places = defaultdict(list)
    for path, tree in (item for package in SOURCE for item in trees(package).items()):
        for node in tree.body:
            if isinstance(node, ast.ClassDef):
                places[node.name].append(str(path.relative_to(ROOT)))
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}


def public():
    packages = map(importlib.import_module, PACKAGES)
    return [getattr(package, name) for package in packages for name in package.__all__]


@pytest.mark.parametrize("item", public(), ids=lambda item: item.__name__)
def test_a_public_name_documents_its_parameters_and_its_examples_run(item):
    # From the source, since a dataclass makes up a `__doc__` of its own.
    written = ast.get_docstring(ast.parse(inspect.getsource(item)).body[0])
    assert written
    if inspect.isfunction(item):
        assert "Returns\n-------" in written
        listed = re.findall(r"\w+", " ".join(re.findall(r"^([\w*, ]+)(?: :|$)", written, re.MULTILINE)))
        assert set(inspect.signature(item).parameters) <= set(listed)
    names = vars(inspect.getmodule(item))
    examples = doctest.DocTestParser().get_doctest(written, dict(names), item.__name__, None, None)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed == 0
