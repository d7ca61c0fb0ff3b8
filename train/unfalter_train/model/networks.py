"""The network that a recipe's `architecture` names, and what scores with it."""

from typing import TypeAlias

from unfalter.text.pieces import Vocabulary
from unfalter_train.bilstm.network import BiLstm
from unfalter_train.bilstm.scorer import BiLstmScorer
from unfalter_train.model.encoder import Encoder
from unfalter_train.model.scorer import Scorer
from unfalter_train.recipes.schema import Recipe
from unfalter_train.roberta.network import Roberta
from unfalter_train.roberta.scorer import RobertaScorer

Network: TypeAlias = Encoder | BiLstm | Roberta
AnyScorer: TypeAlias = Scorer | BiLstmScorer | RobertaScorer


def build_network(recipe: Recipe, dropout: float = 0.0) -> Network:
    """The recipe's network, with random weights."""
    if recipe.architecture == "bilstm":
        return BiLstm(recipe.model, recipe.bilstm, dropout)
    if recipe.architecture == "roberta":
        return Roberta(recipe, dropout)
    return Encoder(recipe.model, dropout)


def scorer_of(network: Network, vocabulary: Vocabulary) -> AnyScorer:
    """A scorer that follows the network's weights as they change."""
    if isinstance(network, BiLstm):
        return BiLstmScorer(network, vocabulary)
    if isinstance(network, Roberta):
        return RobertaScorer(network)
    return Scorer(network, vocabulary)
