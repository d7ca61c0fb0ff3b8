"""Fitting a recipe to what it is given: a user's own data, and a checkpoint to go on from."""

from dataclasses import asdict
from pathlib import Path

from unfalter_corpora.readers.by_name import is_own
from unfalter_train.model.checkpoint import Checkpoint
from unfalter_train.recipes import recipe_file
from unfalter_train.recipes.schema import Decoding, EncoderConfig, Loss, Recipe


def adapted(recipe: Recipe, data: Path) -> Recipe:
    """The recipe as it will be run, and as the run's folder records it."""
    table = recipe_file.to_table(recipe)
    (name, first), *others = recipe.data.items()
    if first.reader == "swda" and not first.path and not others and is_own(data):
        table["data"] = {"own": table["data"][name] | {"reader": "labelled"}}
    if recipe.start.checkpoint:
        parent = Checkpoint.load(recipe.start.checkpoint)
        if recipe.architecture == "bert":
            parent.require_bert("be fine-tuned")
        # This is also the shape that release 0.1.0 saved for a run from `default` or `open`.
        if recipe.model == EncoderConfig():
            table["model"] = recipe_file.to_table(parent.recipe.model)
        if next(iter(table["data"].values()))["reader"] == "labelled":
            # A few dozen held-out utterances are too few to fit a threshold on.
            policy, defaults = asdict(parent.policy), asdict(Decoding())
            # Release 0.1.0 reads a file of format 1 only while it has the default caution.
            if parent.recipe.model.format_version > 1:
                policy["caution"] = max(policy["caution"], recipe.decode.least_caution)
            for key in policy.keys() & defaults.keys():
                if table["decode"][key] == defaults[key]:
                    table["decode"][key] = policy[key]
            # The wait threshold holds only while the head keeps its target.
            if recipe.loss.threshold == Loss().threshold:
                table["loss"]["threshold"] = parent.recipe.loss.threshold
    return recipe_file.from_table(Recipe, table, "recipe")


def is_fine_tuning(recipe: Recipe) -> bool:
    """Whether it goes on from a checkpoint, on a user's own data."""
    return bool(recipe.start.checkpoint) and next(iter(recipe.data.values())).reader == "labelled"
