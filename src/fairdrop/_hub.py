"""A model's files, from huggingface.co or from a folder. Only data is read, and no code of the model's is run."""

import itertools
import json
import re
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ._inputs import InputError, MessageAlone, MissingFileError

MINILM = "sentence-transformers/all-MiniLM-L6-v2"  # one download serves the word vectors and the sentence encoder
_ANNOUNCED_BYTES = 5_000_000  # a smaller file comes without a word
_FLOATS = ("F64", "F32", "F16", "BF16")


class DownloadError(MessageAlone, OSError):
    """Vectors or a model could not be fetched. The message gives the address, the cause and the ways out."""


_REFUSALS = {
    401: "huggingface.co refused your token for {model} (401). Correct HF_TOKEN, or unset it for a public model.",
    403: "Access to {model} was forbidden (403). Your token lacks the right to read it, or your network blocks it.",
    429: "huggingface.co has had too many requests from you (429). Wait a few minutes, or set HF_TOKEN.",
}


def _download(model: str, name: str) -> Path | None:
    import huggingface_hub as hub

    try:
        with suppress(hub.errors.EntryNotFoundError):  # the download meets this too, and remembers it for next time
            size = hub.get_hf_file_metadata(hub.hf_hub_url(model, name)).size or 0
            if size > _ANNOUNCED_BYTES:
                print(f"Downloading {size / 1e6:,.0f} MB of {model}, once.", file=sys.stderr, flush=True)
        return Path(hub.hf_hub_download(model, name))
    except hub.errors.GatedRepoError as error:
        raise DownloadError(
            f"{model} is gated. Accept its terms at https://huggingface.co/{model}, and set HF_TOKEN to your token."
        ) from error
    except hub.errors.RepositoryNotFoundError as error:
        raise _no_such_model(model) from error
    except Exception as error:  # the hub's client raises the errors of whichever HTTP library it has
        status = getattr(getattr(error, "response", None), "status_code", 0)
        if status == 404:
            return None
        cause = _REFUSALS.get(status, "Could not fetch {model} from huggingface.co ({kind}).")
        raise DownloadError(cause.format(model=model, kind=type(error).__name__)) from error


def _no_such_model(model: str) -> DownloadError:
    return DownloadError(
        f"There is no folder {model!r}, and huggingface.co offers no such model. Check the spelling of OWNER/NAME. "
        "For a private model, set HF_TOKEN to your token."
    )


def optional_file(model: str, *names: str) -> Path | None:
    """The first of these files that `model`, a folder or the hub's OWNER/NAME, has. Each is downloaded only once."""
    from huggingface_hub import try_to_load_from_cache

    folder = Path(model).expanduser()
    if folder.is_dir():
        return next((folder / name for name in names if (folder / name).is_file()), None)
    if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", model, re.ASCII):
        raise MissingFileError(f"There is no folder {model!r}. Give a model's folder, or its OWNER/NAME on the hub.")
    known = {name: try_to_load_from_cache(model, name) for name in names}  # a path, a mark of absence, or None
    cached = (Path(path) for path in known.values() if isinstance(path, str))
    fetched = (_download(model, name) for name in names if known[name] is None)
    return next(filter(None, itertools.chain(cached, fetched)), None)


def model_file(model: str, *names: str) -> Path:
    """`optional_file`, for a file that the model must have."""
    if found := optional_file(model, *names):
        return found
    if not Path(model).expanduser().is_dir() and optional_file(model, "config.json") is None:
        raise _no_such_model(model)
    pickles = " Weights in other formats are not read, since a pickle can run code." * ("safetensors" in names[0])
    raise InputError(f"{model} has no {' or '.join(names)}.{pickles}")


def read_json(path: Path, kind: type = dict) -> Any:
    try:
        return kind(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from None


def read_tensors(path: Path, wanted: str) -> dict[str, np.ndarray]:
    """Those tensors of a safetensors file whose names match the pattern `wanted`, as float32. No other is read."""
    import ml_dtypes  # noqa: F401  (it teaches NumPy bfloat16)
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(path, "numpy") as file:
            names = list(filter(re.compile(wanted).search, file.keys()))
            if quantized := [name for name in names if file.get_slice(name).get_dtype() not in _FLOATS]:
                raise InputError(f"{path} is quantized: {quantized[0]} has no plain floats. Use the original model.")
            return {name: file.get_tensor(name).astype(np.float32, copy=False) for name in names}
    except SafetensorError as error:
        raise InputError(f"{path} is damaged, or is only a Git LFS pointer ({error}). Download it again.") from None
