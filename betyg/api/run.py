"""`Run`, which `train` returns, and `load_run`."""

from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import Self

from betyg.api.comparing import Findings
from betyg.api.evaluate import Evaluation
from betyg.notices import warn
from betyg.report.page import summary_html, write_page
from betyg.report.run import run_page, test_page
from betyg.report.summary import run_text, test_text
from betyg.store.run_files import read_openings, read_run, write_run, write_test
from betyg.store.run_folder import claimed, locked, replacing
from betyg.study.evaluation.agreement import evaluate_run
from betyg.study.evaluation.export import evaluation_dict
from betyg.study.training.reserved import open_reserved
from betyg.study.training.run import TrainedRun
from betyg.wording.errors import UserError
from betyg.wording.messages import Message


class Run(TrainedRun):
    """A trained model with its figures. It prints as `betyg select` does, and shows a summary in Jupyter.

    Attributes
    ----------
    model : Model
    result : RunResult
    predictions : DataFrame
        The training essays' out-of-fold grades beside the human ones.
    candidates, ranking : DataFrame
        Every candidate that was tried, and the features by importance.
    reserved : DataFrame
        The ids of the essays that are set aside for `test`.
    folder : Path or None
        Where it was last saved, or loaded from.
    """

    folder: Path | None = None

    @classmethod
    def of(cls, run: TrainedRun) -> Self:
        return cls(**vars(run))

    def save(self, folder: str | PathLike[str]) -> None:
        """Write the files of `betyg select`. The folder must be free, or hold a run of the same essays."""
        if not all(model.scorer.exportable for model in self.model.prompt_models.values()):
            raise UserError("training.not_saved")
        with claimed(Path(folder), self.result.input.digest):
            self._write(Path(folder))

    def report(self, path: str | PathLike[str]) -> Path:
        """Write the report as one HTML file, and its tables as CSV in a folder beside it. Returns that."""
        return Findings(run_page(self), "", {}, ()).report(path)

    def test(self, force: bool = False) -> Evaluation:
        """Open the reserved essays, as `betyg test` does. Each opening is recorded, in `folder` too.

        Raises
        ------
        UserError
            If none are reserved, or if the cross-validated QWK is under 0.70 and `force` isn't set.
        """
        with locked(self.folder) if self.folder else nullcontext():
            if self.folder:
                self._add_openings(self.folder)
            open_reserved(self, force)
            if self.folder:
                self._write_test(self.folder)
        found = evaluate_run(self, tested=True)
        qwk, figures = found.overall.system["qwk"], evaluation_dict(found)
        figures |= {
            "qwk_interval": qwk.interval,
            "qwk_cross_validated": self.result.qwk,
            "openings": len(self.openings),
        }
        text = test_text(self, self.folder)
        return Evaluation(test_page(self), text, figures, (), found.overall.n, qwk.value, qwk.interval)

    def _write(self, folder: Path) -> None:
        """Into a folder that has been claimed."""
        if self.model.functions:
            warn(Message("training.functions_not_saved", functions=list(self.model.functions)))
        self._add_openings(folder)
        with replacing(folder) as staging:
            write_run(self, staging)
            write_page(run_page(self), staging / "report.html", staging / "tables")
        self._write_test(folder)
        self.folder = folder

    def _carry_openings(self, earlier: "Run") -> None:
        if earlier.folder:
            earlier._add_openings(earlier.folder)
        self.openings = list(earlier.openings)

    def _add_openings(self, folder: Path) -> None:
        """The same essays may have been opened there, by an earlier model or another command."""
        stored = read_openings(folder)
        self.openings = stored + [opening for opening in self.openings if opening not in stored]

    def _write_test(self, folder: Path) -> None:
        write_test(self, folder)
        if self.test_predictions is not None:
            write_page(test_page(self), folder / "test-report.html", folder / "tables", "test-")

    def __str__(self) -> str:
        return run_text(self, self.folder)

    def __repr__(self) -> str:
        return f"<Run: {self.result.classifier} on {self.result.n:,} essays, QWK {self.result.qwk:.3f}>"

    def _repr_html_(self) -> str:
        return summary_html(run_page(self))


def load_run(folder: str | PathLike[str]) -> Run:
    """Read the run that `Run.save` or `betyg select` wrote.

    Parameters
    ----------
    folder : str or Path

    Returns
    -------
    Run

    Raises
    ------
    UserError
        If the folder holds no finished run.
    """
    run = Run.of(read_run(Path(folder)))
    run.folder = Path(folder)
    return run
