import pytest

from unfalter import UnfalterError
from unfalter_train.recipes import recipe_file


def test_the_paper_recipe_has_the_papers_settings():
    recipe = recipe_file.load("paper")
    assert (recipe.loss.wait, recipe.loss.gamma, recipe.loss.lambda_) == ("printed", 1.9, 1.5e-7)
    assert (recipe.model.causal_layers, recipe.model.repeat_features) == (0, False)


def test_overrides_and_a_round_trip(tmp_path):
    overrides = ["train.epochs=2", "loss.lambda = 1e-3", "loss.wait=expected", "start.embeddings="]
    recipe = recipe_file.load("streaming", overrides)
    assert (recipe.train.epochs, recipe.loss.lambda_, recipe.loss.wait) == (2.0, 1e-3, "expected")
    assert recipe.start.embeddings == ""
    recipe_file.save(recipe, tmp_path / "saved.toml")
    text = (tmp_path / "saved.toml").read_text()
    (tmp_path / "saved.toml").write_text("\ufeff" + text, "utf-8", newline="\r\n")
    assert recipe_file.load(str(tmp_path / "saved.toml")) == recipe


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("train.epoch=2", "unknown key train.epoch; did you mean train.epochs"),
        ("zzz.a=1", "unknown key zzz; use model"),
        ("data.swda.wieght=1", "did you mean data.swda.weight"),
        ("train.epochs=many", "train.epochs is 'many'; give a number"),
        ("train.seed=true", "give a whole number"),
        ("train.epochs=-1", "0 or more"),
        ("train.epochs=nan", "0 or more"),
        ("train=3", "give a table"),
        ("train.epochs.more=3", "cannot read --set"),
        ("train.epochs", "cannot read --set"),
        ("loss.wait=never", "printed, expected, error"),
        ("model.heads=5", "multiple of model.heads"),
        ("model.positions=absolute", "must be 'relative'"),
        ("data.swda.teacher=0.5", "teacher.checkpoint"),
        ("data.swda.hardest=0.5", "start.checkpoint"),
        ("data.swda.doubted=0.5", "teacher.judge"),
        ("data.swda.reader=gutenberg", "needs labels"),
    ],
)
def test_a_bad_key_or_value_is_named(override, message):
    with pytest.raises(UnfalterError, match=message):
        recipe_file.load("streaming", [override])


def test_a_bad_file_is_named(tmp_path):
    with pytest.raises(UnfalterError, match=r"no recipe fast.*paper"):
        recipe_file.load("fast")
    (tmp_path / "bad.toml").write_text("[train]\nepochs 2\n")
    with pytest.raises(UnfalterError, match="line 2"):
        recipe_file.load(str(tmp_path / "bad.toml"))


def test_a_recipe_extends_another_and_its_own_corpus_comes_first(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "streaming"\n[train]\nseed = 7\n')
    (tmp_path / "mine.toml").write_text(
        'extends = "base.toml"\n[data.ami]\nreader = "ami"\n[train]\nepochs = 1\n'
    )
    recipe = recipe_file.load(str(tmp_path / "mine.toml"))
    assert list(recipe.data) == ["ami", "swda"]
    assert (recipe.train.epochs, recipe.train.seed, recipe.train.optimizer) == (1, 7, "muon")
    (tmp_path / "base.toml").write_text('extends = "mine.toml"\n')
    with pytest.raises(UnfalterError, match="extends itself"):
        recipe_file.load(str(tmp_path / "mine.toml"))
