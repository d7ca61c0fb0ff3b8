"""`python -m unfalter_bench.studies.results.page STUDIES DOCS`: write results.md and figures."""

import json
from pathlib import Path
from string import Template

import click

from unfalter.files import read_text, write_whole
from unfalter_bench.studies.results import plots
from unfalter_bench.studies.results.tables import tables


@click.command()
@click.argument("studies", type=click.Path(exists=True, path_type=Path))
@click.argument("docs", type=click.Path(exists=True, path_type=Path))
def main(studies: Path, docs: Path) -> None:
    """Lay out the measurements in the folder STUDIES as a page in the folder DOCS."""
    found = {path.stem: json.loads(read_text(path)) for path in studies.glob("*.json")}
    template = Template(read_text(Path(__file__).with_name("template.md")))
    page = template.substitute(tables(found))
    plots.wait_rules(found).savefig(docs / "wait-rules.png", dpi=100)
    plots.errors_by_kind(found).savefig(docs / "errors-by-kind.png", dpi=100)
    write_whole(docs / "results.md", page.encode())


if __name__ == "__main__":
    main()
