"""The optional encoder, on a tiny one built here, and briefly on the default."""

import dataclasses
import shutil
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from featurizer.annotation.document import Document
from featurizer.annotation.tokenizer import Tokenizer
from featurizer.encoder import encoder_of_model, load_encoder
from featurizer.errors import FeaturizerError
from featurizer.pack import load_pack
from featurizer.representations.encoder import source
from featurizer.runtime.encoding import Encoder
from tests.tiny_encoder import HEADS, VOCABULARY, WIDTH, build_encoder, random_weights

TEXTS = ["Jag läser en bok. Det är inte boken som är svår!", "Skolan och jag.", "Ord efter ord. " * 40]


def document(text, lang="sv", pretokenized=False):
    return Document(text, tuple(Tokenizer(load_pack(lang), pretokenized=pretokenized).split(text)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return build_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="module")
def encoder(folder):
    return load_encoder(folder)


def by_torch(ids, layers, first_position):
    """The same layers in torch's own transformer."""
    torch = pytest.importorskip("torch")
    weights = {name: torch.from_numpy(array) for name, array in random_weights(0).items()}
    words, positions, types = (
        weights[f"embeddings.{n}_embeddings.weight"] for n in ("word", "position", "token_type")
    )
    summed = words[ids] + positions[first_position : first_position + len(ids)] + types[0]
    norm = (weights[f"embeddings.LayerNorm.{kind}"] for kind in ("weight", "bias"))
    states = torch.nn.functional.layer_norm(summed, [WIDTH], *norm, eps=1e-12)
    names = {
        "self_attn.in_proj_": [f"attention.self.{part}" for part in ("query", "key", "value")],
        "self_attn.out_proj.": ["attention.output.dense"],
        "linear1.": ["intermediate.dense"],
        "linear2.": ["output.dense"],
        "norm1.": ["attention.output.LayerNorm"],
        "norm2.": ["output.LayerNorm"],
    }
    for number in range(layers):
        layer = torch.nn.TransformerEncoderLayer(WIDTH, HEADS, 2 * WIDTH, 0, "gelu", 1e-12)
        layer.load_state_dict(
            {
                theirs + kind: torch.cat([weights[f"encoder.layer.{number}.{part}.{kind}"] for part in ours])
                for theirs, ours in names.items()
                for kind in ("weight", "bias")
            }
        )
        states = layer(states)
    return states.detach().numpy()


@pytest.mark.parametrize(("kind", "first_position"), [("bert", 0), ("xlm-roberta", 2)])
@pytest.mark.parametrize(("precision", "tolerance"), [("float32", 1e-3), ("int8", 0.05)])
def test_the_vector_is_the_mean_of_a_transformers_states(
    tmp_path, kind, first_position, precision, tolerance
):
    encoder = Encoder(load_encoder(build_encoder(tmp_path, model_type=kind)).files, precision)
    subwords = ["[CLS]", "det", "är", "bok", "##en", ".", "[SEP]"]
    expected = by_torch([VOCABULARY.index(one) for one in subwords], 3, first_position)[1:-1].mean(axis=0)
    assert encoder.vectors([document("det är boken.")])[0] == pytest.approx(expected, abs=tolerance)


def test_older_names_of_the_weights_give_the_same_vector(tmp_path, encoder):
    def older(name):
        return name.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta")

    other, essays = load_encoder(build_encoder(tmp_path, rename=older)), [document(TEXTS[0])]
    assert np.array_equal(other.vectors(essays), encoder.vectors(essays))


def test_a_vector_depends_on_neither_the_other_essays_nor_the_threads_nor_the_cache(encoder, tmp_path):
    essays, done = list(map(document, TEXTS * 3)), []
    alone = [encoder.vectors([essay])[0] for essay in essays]
    busy = dataclasses.replace(encoder, jobs=3, cache=tmp_path)
    assert np.array_equal(busy.vectors(essays, done.append), alone)
    assert np.array_equal(busy.vectors(essays[::-1]), alone[::-1])
    assert done == list(range(1, 10))


def test_a_cached_essay_needs_no_network_and_another_encoder_does_not_get_it(encoder, tmp_path, monkeypatch):
    essays = [document(TEXTS[0])]
    first = dataclasses.replace(encoder, cache=tmp_path / "cache")
    other = load_encoder(build_encoder(tmp_path / "other", seed=1), cache=tmp_path / "cache")
    expected = first.vectors(essays)
    assert not np.allclose(other.vectors(essays), expected, atol=0.1)
    monkeypatch.delattr(Encoder, "reader")
    assert np.array_equal(first.vectors(essays), expected)


def test_the_end_of_a_long_essay_is_read(encoder):
    plain, changed = encoder.encode(
        [document(TEXTS[2] + ending) for ending in ("Det är bra.", "Det var fel.")]
    )
    assert plain.sentence_vectors.shape == (41, WIDTH)
    assert not np.allclose(plain.sentence_vectors[-1], changed.sentence_vectors[-1], atol=0.05)


def test_tokenised_text_reads_as_plain_text(encoder):
    plain, tokenised = document("Jag läser, och du?"), document("Jag läser , och du ?", pretokenized=True)
    assert np.array_equal(*encoder.vectors([plain, tokenised]))


def test_an_essay_without_tokens_has_no_vector(encoder):
    assert encoder.vectors([document(""), document(" \n")]) == [None, None]


@given(st.text(max_size=200) | st.text("ab .,(\u200d\u0301\ud800", max_size=200))
def test_every_sentence_of_any_text_gets_a_vector(encoder, text):
    (encoded,) = encoder.encode([essay := document(text)])
    assert encoded.sentence_vectors.shape == (len(essay.sentences), WIDTH)
    assert encoded.sentence_sizes.all()
    assert np.isfinite(encoded.sentence_vectors).all()


@given(st.lists(st.integers(1, 30), max_size=30), st.integers(2, 25))
def test_windows_cover_the_essay_and_cut_only_sentences_too_long_for_one(folder, sizes, longest):
    from featurizer.representations.encoder.subwords import windows

    bounds = np.cumsum([0, *sizes])
    found = windows(bounds, longest)
    assert [at for start, end in found for at in range(start, end)] == list(range(sum(sizes)))
    assert all(0 < end - start <= longest for start, end in found)
    cut = [end - start for start, end in pairwise(bounds) if any(start < at < end for at, _ in found)]
    assert all(size > longest for size in cut)


def test_a_model_finds_its_encoder_wherever_it_lies_and_refuses_another(encoder, folder, tmp_path):
    trained = encoder.provenance() | {"encoder_precision": "float32"}
    assert encoder_of_model(trained).provenance() == trained
    moved = shutil.copytree(folder, tmp_path / "moved")
    assert encoder_of_model(trained, moved).files.fingerprint == trained["encoder_fingerprint"]
    build_encoder(moved, seed=1)
    with pytest.raises(FeaturizerError, match=r"trained with the encoder .* would give other grades"):
        encoder_of_model(trained, moved)


def test_a_model_alone_starts_no_download(encoder):
    with pytest.raises(FeaturizerError, match="some/model, which isn't on this computer"):
        encoder_of_model(encoder.provenance() | {"encoder": "some/model"})


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(source, "find_spec", lambda name: None)
    with pytest.raises(FeaturizerError, match=r"pip install 'betyg\[encoder\]'"):
        load_encoder("default")


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("model.safetensors", None, "lacks model.safetensors.* pickle"),
        ("model.safetensors", b"cut short", "damaged"),
        ("tokenizer.json", b"{}", "damaged"),
        ("config.json", b"[1]", "no encoder's configuration"),
        ("config.json", b'{"model_type": "gpt2"}', "of the type 'gpt2'"),
    ],
)
def test_an_unusable_folder_is_refused_with_the_cause(tmp_path, file, content, message):
    (build_encoder(tmp_path) / file).unlink()
    if content:
        (tmp_path / file).write_bytes(content)
    with pytest.raises(FeaturizerError, match=message):
        load_encoder(tmp_path).vectors([document(TEXTS[0])])


def test_a_mistyped_folder_is_not_looked_for_on_the_hub(folder, tmp_path):
    with pytest.raises(FeaturizerError, match="There is no encoder folder"):
        load_encoder(str(tmp_path / "missing"))
