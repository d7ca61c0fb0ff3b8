"""The user's own data sets that a recipe names. Loading them needs no training framework."""

from pathlib import Path

from unfalter_corpora.labelled import DataSet, locate
from unfalter_train.recipes.schema import Recipe

OwnSets = dict[str, DataSet]

_FEW_WORDS = 100_000


def load_own_sets(recipe: Recipe, data: Path) -> OwnSets:
    """Each set under its name in the recipe. A mistake in a file is an error here."""
    own = {
        name: DataSet.load(locate(data, source.path))
        for name, source in recipe.data.items()
        if source.reader == "labelled" and source.weight
    }
    for name, each in own.items():
        each.corpus("train")
        if name == next(iter(recipe.data)):
            each.corpus("dev")
    return own


def is_pairs(data_set: DataSet) -> bool:
    """Whether all of its labels were worked out from verbatim and edited text."""
    return all(sheet.format == "pairs" for sheet in data_set.sheets if sheet.utterances)


def warnings_about(own: OwnSets, recipe: Recipe) -> list[str]:
    """What a user should know of the sets before a run starts."""
    warnings = [warning for each in own.values() for warning in each.warnings()]
    if own and len(recipe.data) == 1 and not recipe.start.checkpoint:
        words = sum(len(said) for each in own.values() for said in each.corpus("train").utterances)
        if words < _FEW_WORDS:
            warnings.append(
                f"{words:,} words are few for a new model; 'unfalter finetune' starts from a "
                "trained one."
            )
    return warnings
