"""The reports that `unfalter clean` is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from unfalter.cli.console import on_terminal, write_output
from unfalter.errors import UnfalterError
from unfalter.files import check_output, encode, write_whole
from unfalter.formats.choice import Cleaned
from unfalter.formats.transcript.turns import Turn

# A report's module is loaded only when it is asked for, since start-up is most of a short job.
if TYPE_CHECKING:
    from unfalter.reports.cuts import Cut


@dataclass
class Reports:
    """What the options ask to be shown, gathered file by file."""

    html: Path | None
    cuts_path: Path | None
    show_diff: bool
    several: bool
    _turns: dict[str, Sequence[Turn]] = field(default_factory=dict)
    _cuts: list["Cut"] = field(default_factory=list)

    @property
    def paths(self) -> list[Path]:
        """The files that it will write."""
        return [path for path in (self.html, self.cuts_path) if path]

    @property
    def _cuts_as_json(self) -> bool:
        return self.cuts_path is not None and self.cuts_path.suffix.lower() == ".json"

    def check(self, overwrite: bool) -> None:
        """Refuse, before any work is spent, a report that could not be written."""
        for path in self.paths:
            check_output(path, overwrite)
        if self.cuts_path and self.several and not self._cuts_as_json:
            raise UnfalterError("a label track is for one recording; give --cuts a .json name")

    def add(self, source: str, cleaned: Cleaned) -> None:
        """Take one cleaned file. Its diff is shown at once."""
        turns = cleaned.turns
        if self.cuts_path:
            from unfalter.reports.cuts import find_cuts

            cuts = list(find_cuts(turns, source))
            if cleaned.form == "text" or any(cut.start is None for cut in cuts):
                raise UnfalterError(f"--cuts needs times, which {source} lacks; leave it out")
            self._cuts += cuts
        if self.html:
            self._turns[source] = turns
        if self.show_diff:
            from unfalter.reports.diff import diff

            write_output(f"==> {source} <==\n" * self.several)
            write_output(diff(turns, on_terminal()), styled=True)

    def write(self) -> None:
        """Write the reports that are files."""
        if self.html:
            from unfalter.reports.page import page

            write_whole(self.html, encode(page(self._turns)))
        if self.cuts_path:
            from unfalter.reports import cuts

            written = cuts.as_json if self._cuts_as_json else cuts.as_labels
            write_whole(self.cuts_path, encode(written(self._cuts)))
