"""`words.load("hf:...")`: small models in folders and on a hub of our own, and two real ones."""

import hashlib
import json
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import huggingface_hub
import loopback
import ml_dtypes
import numpy as np
import pytest
from pytest import approx
from safetensors.numpy import save_file

from fairdrop import InputError, Note, _hub, words

pytestmark = pytest.mark.filterwarnings("ignore::fairdrop.Note")

WORDS = ["she", "Café", "彼女", "नर्स"]
# Each has the four words first, and then a piece of a word, and tokens that are no words.
TOKENS = {
    "bert": [*WORDS, "##she", "[CLS]", "12", "##"],
    "gpt": ["Ġshe", "ĠCafÃ©", "å½¼å¥³", "Ġà¤¨à¤°à¥įà¤¸", "she", "<|endoftext|>", "Ġ12", "Ġå½"],
    "llama": ["▁she", "▁Café", "彼女", "▁नर्स", "she", "<s>", "▁12", "▁"],
}
TABLE = np.random.default_rng(0).integers(1, 60, (9, 5)).astype(np.float32)  # exact in bfloat16, with a padding row
CENTRED = words.Embedding(WORDS, TABLE[:4] - TABLE[:4].mean(axis=0))


def model(kind="bert", tensors=None, folder="model"):
    folder = Path(folder)
    folder.mkdir(parents=True)
    rows = {token: row for row, token in enumerate(TOKENS[kind])}
    vocabulary = [[token, 0] for token in rows] if kind == "llama" else rows
    (folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocabulary}}))
    save_file(tensors or {"bert.embeddings.word_embeddings.weight": TABLE}, folder / "model.safetensors")
    return folder


def is_right(emb):
    return emb.words == CENTRED.words and emb.vectors == approx(CENTRED.vectors)


@pytest.mark.parametrize("dtype", [np.float32, np.float16, ml_dtypes.bfloat16])
@pytest.mark.parametrize(("kind", "name"), [("bert", "word_embeddings"), ("gpt", "wte"), ("llama", "m.embed_tokens")])
def test_whole_words_in_any_script_are_centred_with_a_note(kind, name, dtype):
    model(kind, {f"{name}.weight": TABLE.astype(dtype), "a.weight": np.ones(3, np.int8)})
    with pytest.warns(Note, match="Of 8 tokens.*kept the 4.*subtracted their mean"):
        assert is_right(words.load("hf:model"))
    assert words.load("hf:./model", limit=2).vectors == approx(CENTRED.vectors[:2])


def test_only_the_shard_with_the_table_is_needed_and_no_code_is_run():
    folder = model()
    (folder / "model.safetensors").rename(folder / "2.safetensors")
    shards = {"lm_head.weight": "1.safetensors", "bert.embeddings.word_embeddings.weight": "2.safetensors"}
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    (folder / "config.json").write_text('{"auto_map": {"AutoModel": "modeling.Model"}}')
    (folder / "modeling.py").write_text("raise SystemExit")
    (folder / "tokenizer.json").unlink()
    (folder / "vocab.txt").write_bytes("\r\n".join(TOKENS["bert"]).encode())
    assert is_right(words.load(f"hf:{folder.absolute()}"))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda weights: weights.rename("model/pytorch_model.bin"), "no model.safetensors.*pickle"),
        (lambda weights: weights.write_text("version https://git-lfs"), "Git LFS"),
        (lambda weights: save_file({"conv.weight": TABLE}, weights), "no table of tokens"),
        (lambda weights: save_file({"wte.weight": TABLE.astype(np.int8)}, weights), "quantized"),
        (lambda weights: save_file({"wte.weight": TABLE[:2]}, weights), "doesn't fit"),
        (lambda _: Path("model/tokenizer.json").unlink(), "no tokenizer.json"),
        (lambda _: Path("model/tokenizer.json").write_text("<html>"), "damaged"),
        (lambda _: Path("model/tokenizer.json").write_text('{"model": {"vocab": {"a": 0}}}'), "where words begin"),
    ],
)
def test_an_unsuitable_model_is_explained(spoil, message):
    spoil(model() / "model.safetensors")
    with pytest.raises(InputError, match=message):
        words.load("hf:model")


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        _, name, _, _, file = self.path.strip("/").split("/")
        path = Path("served", name, file)
        self.server.asked.append(file)
        errors = {"gated": (401, "GatedRepo"), "absent": (401, "RepoNotFound"), "broken": (400, "")}
        errors |= {"forbidden": (403, ""), "busy": (429, ""), "stale": (401, "")}
        status, code = errors.get(name, (200, "") if path.exists() else (404, "EntryNotFound"))
        self.content = path.read_bytes() if status == 200 else b""
        etag = hashlib.sha256(self.content).hexdigest()
        self.send_response(status)
        headers = {"X-Error-Code": code, "X-Repo-Commit": "0" * 40, "ETag": etag, "Content-Length": len(self.content)}
        if name == "stale":
            headers["X-Error-Message"] = "Invalid credentials in Authorization header"
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with loopback.running(Hub) as server:
        server.asked = []
        template = f"http://127.0.0.1:{server.server_port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


def test_a_model_is_announced_with_its_size_and_downloaded_once(hub, capsys, monkeypatch):
    monkeypatch.setattr(_hub, "_ANNOUNCED_BYTES", 100_000)
    model(tensors={"wte.weight": TABLE, "large": np.zeros(250_000)}, folder="served/tiny")
    assert is_right(words.load("hf:us/tiny"))
    assert "Downloading 2 MB of us/tiny, once." in capsys.readouterr().err
    hub.asked.clear()
    assert is_right(words.load("hf:us/tiny")) and hub.asked == []


def test_a_file_that_a_model_lacks_is_asked_for_only_until_that_is_known(hub):
    model(folder="served/tiny")
    words.load("hf:us/tiny")
    assert _hub.optional_file("us/tiny", "modules.json") is None and "modules.json" in hub.asked
    hub.asked.clear()
    assert _hub.optional_file("us/tiny", "modules.json") is None and hub.asked == []


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gated", "gated.*HF_TOKEN"),
        ("absent", "no such model"),
        ("empty", "no such model"),
        ("broken", "not fetch"),
        ("stale", "refused your token"),
        ("forbidden", "forbidden .403"),
        ("busy", "too many requests"),
    ],
)
def test_a_model_that_cannot_be_had_is_explained(hub, name, message):
    with pytest.raises(words.DownloadError, match=message):
        words.load(f"hf:us/{name}")


@pytest.mark.parametrize("name", ["distilbert/distilgpt2", "sentence-transformers/all-MiniLM-L6-v2"])
def test_in_a_real_model_many_jobs_are_found_and_they_lean_both_ways(name, lists):
    emb = words.load(f"hf:{name}")
    jobs = [job for job in lists.professions if job in emb]
    axis = emb["she"] - emb["he"]
    assert len(jobs) > 150 and 0.25 < np.mean(emb[jobs] @ axis > 0) < 0.75
    assert emb["nurse"] @ axis > 0 > emb["soldier"] @ axis
