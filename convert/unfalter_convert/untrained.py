"""`python -m unfalter_convert.untrained RECIPE FILE`: a model for timing, with random weights."""

import string
from pathlib import Path

import click

from unfalter.cli.console import native_logs_hidden
from unfalter.files import write_whole
from unfalter_train.data.vocabulary import build_vocabulary
from unfalter_train.framework import load_framework
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file
from unfalter_train.recipes.schema import Recipe


def untrained(recipe: Recipe) -> Checkpoint:
    """A checkpoint of the recipe's full size that has learned nothing."""
    import keras

    from unfalter_train.model.encoder import Encoder

    keras.utils.set_random_seed(recipe.train.seed)
    weights = {name: w.numpy() for name, w in Encoder(recipe.model).named_weights().items()}
    letters = dict.fromkeys(string.ascii_lowercase, 1.0)
    about = {"licences": [], "credits": [], "trained_words": 0}
    vocabulary = build_vocabulary(letters, recipe.model.vocabulary_size)
    return Checkpoint(recipe, vocabulary, recipe.policy, weights, about)


@click.command()
@click.argument("recipe")
@click.argument("output", type=click.Path(path_type=Path))
def main(recipe: str, output: Path) -> None:
    """Write an int8 model of RECIPE's shape to OUTPUT."""
    load_framework()
    from unfalter_convert.export import export

    with native_logs_hidden():
        model = export(untrained(recipe_file.load(recipe)), "int8")
    write_whole(output, model.to_bytes())


if __name__ == "__main__":
    main()
