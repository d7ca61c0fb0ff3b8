"""What a recipe can say. A key's default is what recipes that predate the key meant."""

from dataclasses import dataclass, field
from typing import Any, Literal

from unfalter.model.tagger import Policy
from unfalter.text.words import FLAGS

Reader = Literal[
    "swda", "ami", "disfl_qa", "labelled", "dictations", "text", "gutenberg", "lookalikes"
]

# With two pieces a word at the least, and one at each end, this many words always fit a row.
ROBERTA_WINDOW_WORDS = 63

_BERT_ONLY = (
    "layers",
    "causal_layers",
    "feed_forward",
    "positions",
    "norm",
    "activation",
    "repeat_features",
    "marks",
)


def _number(default: float, low: float, high: float = float("inf")) -> Any:
    return field(default=default, metadata={"range": (low, high)})


@dataclass(frozen=True)
class EncoderConfig:
    """`[model]`: the shape of the network."""

    vocabulary_size: int = _number(5120, 128)
    layers: int = _number(12, 1)
    causal_layers: int = _number(10, 0)
    width: int = _number(128, 1)
    heads: int = _number(4, 1)
    feed_forward: int = _number(512, 1)
    context_words: int = _number(32, 2)
    window_words: int = _number(16, 2)
    positions: Literal["relative", "absolute"] = "relative"
    norm: Literal["pre", "post"] = "pre"
    activation: Literal["relu", "gelu"] = "relu"
    repeat_features: bool = True
    marks: bool = False

    def __post_init__(self) -> None:
        if self.causal_layers >= self.layers:
            raise ValueError("model.causal_layers must be less than model.layers")
        if self.width % self.heads:
            raise ValueError("model.width must be a multiple of model.heads")
        if self.window_words > self.context_words:
            raise ValueError("model.window_words must not exceed model.context_words")
        if self.causal_layers and self.positions == "absolute":
            raise ValueError("causal layers are cached, so model.positions must be 'relative'")

    @property
    def format_version(self) -> int:
        """The model format of its converted file."""
        return 2 if self.marks else 1

    @property
    def flags(self) -> int:
        """How many of a token's flags it reads."""
        return FLAGS[self.format_version]

    @property
    def reach_words(self) -> int:
        """How far back a word's way through the causal layers can look."""
        return (self.causal_layers + 1) * (self.context_words - 1)


@dataclass(frozen=True)
class BiLstmConfig:
    """`[bilstm]`: the layers of Bach and Huang's network. Units are for each direction."""

    word_units: int = _number(100, 1)
    character_units: int = _number(25, 1)
    residual_blocks: int = _number(6, 0)
    attention_heads: int = _number(4, 0)

    def __post_init__(self) -> None:
        if self.attention_heads and 2 * self.word_units % self.attention_heads:
            raise ValueError("twice bilstm.word_units must be a multiple of bilstm.attention_heads")


@dataclass(frozen=True)
class Start:
    """`[start]`: where the first weights come from; random if all are empty."""

    embeddings: str = ""
    encoder: str = ""
    checkpoint: str = ""
    licence: str = ""

    def __post_init__(self) -> None:
        if self.embeddings and self.encoder:
            raise ValueError("give start.embeddings or start.encoder, not both")


@dataclass(frozen=True)
class Source:
    """`[data.NAME]`: one corpus in the mix."""

    reader: Reader = "swda"
    path: str = ""
    kinds: str = ""
    weight: float = _number(1.0, 0)
    teacher: float = _number(0.0, 0, 1)
    generated: float = _number(0.0, 0, 1)
    remixed: float = _number(0.0, 0, 1)
    licence: str = ""
    credit: str = ""
    hardest: float = _number(1.0, 0.001, 1)
    select: Literal["all", "fluent", "doubtful"] = "all"
    shortest_words: int = _number(0, 0)
    most_words: int = _number(0, 0)
    varied: float = _number(0.0, 0, 1)
    recombined_words: int = _number(0, 0)
    joins: float = _number(0.0, 0, 1)
    split_cuts: bool = False
    yields: bool = False
    remixed_words: int = _number(0, 0)
    doubted: float = _number(1.0, 0.001, 1)


@dataclass(frozen=True)
class Teacher:
    """`[teacher]`: the checkpoint that labels the corpora that ask for it."""

    checkpoint: str = ""
    labels: str = "runs/labels"
    live: bool = False
    hints: float = _number(0.0, 0)
    hint_layer: int = _number(8, 1)
    anchor: bool = False
    int8: bool = False
    judge: str = ""

    def __post_init__(self) -> None:
        if self.live and not self.checkpoint:
            raise ValueError("teacher.live needs teacher.checkpoint")


@dataclass(frozen=True)
class Imitation:
    """`[imitation]`: the language model that writes more speech like the first corpus's."""

    share: float = _number(0.0, 0, 1)
    words: int = _number(1_000_000, 1)
    model: str = "openai-community/gpt2"
    licence: str = ""
    seed: int = _number(1, 0, 2**31 - 1)
    epochs: float = _number(3.0, 0)
    learning_rate: float = _number(2e-4, 0)
    batch_passages: int = _number(64, 1)
    passages_at_once: int = _number(1024, 1)
    bfloat16: bool = False


@dataclass(frozen=True)
class Noise:
    """`[noise]`: the share of examples that get each of Bach and Huang's three noises."""

    insertion: float = _number(0.0, 0, 1)
    deletion: float = _number(0.0, 0, 1)
    repetition: float = _number(0.0, 0, 1)


@dataclass(frozen=True)
class Generated:
    """`[generated]`: how often each kind of generated change is tried, relative to the others."""

    filler: float = _number(4.0, 0)
    repeat: float = _number(4.0, 0)
    restart: float = _number(4.0, 0)
    substitution: float = _number(6.0, 0)
    fragment: float = _number(4.0, 0)
    emphasis: float = _number(4.0, 0)
    spoken_number: float = _number(3.0, 0)
    retrace: float = _number(0.0, 0)
    marker: float = _number(0.0, 0)
    grammatical_repeat: float = _number(0.0, 0)
    correction: float = _number(0.0, 0)
    false_start: float = _number(0.0, 0)
    retraction: float = _number(0.0, 0)
    swap: float = _number(0.0, 0)
    addition: float = _number(0.0, 0)
    stutter: float = _number(0.0, 0)
    late_correction: float = _number(0.0, 0)
    alternative: float = _number(0.0, 0)
    parallel: float = _number(0.0, 0)

    def __post_init__(self) -> None:
        if not any(vars(self).values()):
            raise ValueError("[generated] needs a weight above 0; to turn it off, use data.NAME")


@dataclass(frozen=True)
class Examples:
    """`[examples]`: how utterances are varied, so that no recogniser's habits are relied on."""

    run_together: float = _number(0.4, 0, 1)
    keep_partial_words: float = _number(0.5, 0, 1)
    keep_flags: float = _number(0.3, 0, 1)
    drop_interruption_comma: float = _number(0.6, 0, 1)
    unknown_word: float = _number(0.02, 0, 1)
    most_joined: int = _number(12, 2)
    hesitations: float = _number(0.0, 0, 0.3)


@dataclass(frozen=True)
class Loss:
    """`[loss]`: full + gamma * prefix + lambda * the wait head's term."""

    wait: Literal["printed", "expected", "error"] = "error"
    gamma: float = _number(1.0, 0)
    lambda_: float = _number(1.0, 0)
    prefixes: float = _number(1.0, 0)
    threshold: float = _number(0.5, 0, 1)
    marks: float = _number(0.0, 0)
    next_word: float = _number(0.0, 0)


@dataclass(frozen=True)
class Schedule:
    """`[train]`: the optimiser and the length of the run."""

    seed: int = _number(1, 0, 2**31 - 1)
    epochs: float = _number(4.0, 0)
    batch_words: int = _number(1024, 32)
    lanes: int = _number(1, 1, 60)
    optimizer: Literal["adamw", "muon"] = "adamw"
    learning_rate: float = _number(1e-3, 0)
    warmup: float = _number(0.03, 0, 1)
    weight_decay: float = _number(0.01, 0)
    dropout: float = _number(0.0, 0, 0.9)
    evaluations: int = _number(5, 1)
    save_seconds: float = _number(60.0, 0)
    words: int = _number(0, 0)
    frozen_layers: int = _number(0, 0)
    bfloat16: bool = False


@dataclass(frozen=True)
class Decoding:
    """`[decode]`: the policy that is stored with the model."""

    disfluent_threshold: float = _number(0.5, 0, 1)
    wait_threshold: float = _number(0.5, 0, 1)
    waiting_time: float = _number(0.0, 0)
    max_wait_words: int = _number(8, 0)
    caution: float = _number(Policy.caution, 0, 1)
    least_caution: float = _number(0.0, 0, 1)


@dataclass(frozen=True)
class Recipe:
    """All that decides what a training run makes."""

    model: EncoderConfig = field(default_factory=EncoderConfig)
    start: Start = field(default_factory=Start)
    data: dict[str, Source] = field(default_factory=lambda: {"swda": Source()})
    teacher: Teacher = field(default_factory=Teacher)
    noise: Noise = field(default_factory=Noise)
    generated: Generated = field(default_factory=Generated)
    examples: Examples = field(default_factory=Examples)
    loss: Loss = field(default_factory=Loss)
    train: Schedule = field(default_factory=Schedule)
    decode: Decoding = field(default_factory=Decoding)
    open: bool = False
    architecture: Literal["bert", "bilstm", "roberta"] = "bert"
    bilstm: BiLstmConfig = field(default_factory=BiLstmConfig)
    imitation: Imitation = field(default_factory=Imitation)

    def __post_init__(self) -> None:
        if self.architecture == "bilstm":
            self._check_bilstm()
        elif self.bilstm != BiLstmConfig():
            raise ValueError("[bilstm] has no effect unless architecture='bilstm'")
        if not self.data or not next(iter(self.data.values())).weight:
            raise ValueError("the first [data.NAME] table needs a weight above 0")
        if next(iter(self.data.values())).reader in ("text", "gutenberg", "lookalikes"):
            raise ValueError("the first [data.NAME] table gives the dev set, so it needs labels")
        if not self.teacher.checkpoint and any(source.teacher for source in self.data.values()):
            raise ValueError("a corpus asks for a teacher, so give teacher.checkpoint")
        if not self.teacher.live and any(source.remixed for source in self.data.values()):
            raise ValueError(
                "remixed sentences have no labels, so they need teacher.live=true; "
                "without it, use data.NAME.remixed_words"
            )
        if self.imitation.share and not self.teacher.live:
            raise ValueError("imitated speech has no labels, so it needs teacher.live=true")
        if not self.start.checkpoint and any(source.hardest < 1 for source in self.data.values()):
            raise ValueError("a corpus asks for its hardest part, so give start.checkpoint")
        self._check_sources()
        if self.architecture == "roberta":
            self._check_roberta()
        elif self.train.frozen_layers:
            raise ValueError("train.frozen_layers has no effect unless architecture='roberta'")
        elif self.train.bfloat16:
            raise ValueError("train.bfloat16 has no effect unless architecture='roberta'")
        elif self.train.batch_words % self.model.context_words:
            raise ValueError("train.batch_words must be a multiple of model.context_words")
        if self.decode.max_wait_words >= self.model.window_words:
            raise ValueError("decode.max_wait_words must be less than model.window_words")

    def _check_sources(self) -> None:
        if next(iter(self.data.values())).joins:
            raise ValueError("the first [data.NAME] table is there from the start; set joins=0")
        for name, source in self.data.items():
            if source.recombined_words and (self.teacher.live or not source.teacher):
                raise ValueError(
                    f"a teacher checks recombined examples before the run, so set "
                    f"data.{name}.teacher above 0 and teacher.live=false"
                )
            is_labelled = source.teacher == 1 or source.doubted < 1
            if source.remixed_words and (self.teacher.live or not is_labelled):
                raise ValueError(
                    f"a teacher labels remixed words before the run, so set "
                    f"data.{name}.teacher=1 and teacher.live=false"
                )
            if source.doubted < 1 and not self.teacher.judge:
                raise ValueError(f"data.{name} asks for its doubted part, so give teacher.judge")
        if self.kept_hint_layer and not any(source.teacher for source in self.data.values()):
            raise ValueError("hints are kept with labels, so set a data.NAME.teacher above 0")
        if self.model.marks and self.kept_hint_layer:
            raise ValueError("with model.marks=true, teacher.hints needs teacher.live=true")
        if not self.model.marks and (self.loss.marks or self.examples.hesitations):
            raise ValueError("loss.marks and examples.hesitations need model.marks=true")

    def _check_roberta(self) -> None:
        if not self.start.encoder:
            raise ValueError("a RoBERTa needs start.encoder")
        if self.loss.prefixes or self.model.causal_layers:
            raise ValueError("a RoBERTa does not stream; set loss.prefixes and causal_layers to 0")
        if self.teacher.live:
            raise ValueError("a RoBERTa takes no live teacher; set teacher.live=false")
        if self.model.window_words > ROBERTA_WINDOW_WORDS:
            raise ValueError(f"a RoBERTa's model.window_words is at most {ROBERTA_WINDOW_WORDS}")

    def _check_bilstm(self) -> None:
        if self.loss.prefixes:
            raise ValueError("a BiLSTM does not learn to stream, so set loss.prefixes=0")
        if self.start.encoder:
            raise ValueError("a BiLSTM takes only word vectors; name the model as start.embeddings")
        if self.teacher.checkpoint:
            raise ValueError("a BiLSTM's CRF learns from fixed labels, so it takes no [teacher]")
        for key in _BERT_ONLY:
            if getattr(self.model, key) != getattr(EncoderConfig, key):
                raise ValueError(f"model.{key} has no effect on a BiLSTM; see [bilstm]")

    @property
    def is_anchored(self) -> bool:
        """Whether its live teacher is the model that it starts from, and reads its own batches."""
        teacher = self.teacher
        is_parent = teacher.checkpoint == self.start.checkpoint
        return teacher.anchor and teacher.live and is_parent and not teacher.hints

    @property
    def kept_hint_layer(self) -> int:
        """The layer of the teacher whose states are kept with its labels; 0 for none."""
        return self.teacher.hint_layer if self.teacher.hints and not self.teacher.live else 0

    @property
    def reads_neighbours(self) -> bool:
        """Whether it reads bare words, with a full stop between one utterance and the next."""
        return self.architecture == "roberta" and not self.model.marks

    @property
    def network(self) -> tuple[object, ...]:
        """Equal for two recipes if one's weights fit the other."""
        return self.architecture, self.model, self.bilstm

    @property
    def policy(self) -> Policy:
        """The thresholds as written, before any is fitted to dev."""
        return Policy(
            self.model.window_words,
            self.decode.disfluent_threshold,
            self.decode.wait_threshold,
            self.decode.max_wait_words,
            caution=self.decode.caution,
        )
