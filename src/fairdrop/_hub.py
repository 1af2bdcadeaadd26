"""A model's files, from huggingface.co or from a folder. Only data is read, and no code of the model's is run."""

import json
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np

from ._inputs import InputError, MessageAlone

MINILM = "sentence-transformers/all-MiniLM-L6-v2"  # one download serves the word vectors and the sentence encoder
_ANNOUNCED_BYTES = 5_000_000  # a smaller file comes without a word
_FLOATS = ("F64", "F32", "F16", "BF16")


class DownloadError(MessageAlone, OSError):
    """Vectors or a model could not be fetched. The message gives the address, the cause and the ways out."""


def _download(model: str, name: str) -> Path | None:
    import huggingface_hub as hub

    try:
        size = hub.get_hf_file_metadata(hub.hf_hub_url(model, name)).size or 0
        if size > _ANNOUNCED_BYTES:
            print(f"Downloading {size / 1e6:,.0f} MB of {model}, once.", file=sys.stderr, flush=True)
        return Path(hub.hf_hub_download(model, name))
    except hub.errors.GatedRepoError as error:
        raise DownloadError(
            f"{model} is gated. Accept its terms at https://huggingface.co/{model}, and set HF_TOKEN to your token."
        ) from error
    except Exception as error:  # the hub's client raises the errors of whichever HTTP library it has
        status = getattr(getattr(error, "response", None), "status_code", None)
        if status == 404:
            return None
        if status in (401, 403):
            raise _no_such_model(model) from error
        raise DownloadError(f"Could not fetch {model} from huggingface.co ({type(error).__name__}).") from error


def _no_such_model(model: str) -> DownloadError:
    return DownloadError(
        f"There is no folder {model!r}, and huggingface.co offers no such model. Check the spelling of OWNER/NAME. "
        "For a private model, set HF_TOKEN to your token."
    )


def model_file(model: str, *names: str) -> Path:
    """The first of these files that `model`, a folder or the hub's OWNER/NAME, has. Each is downloaded only once."""
    from huggingface_hub import try_to_load_from_cache

    folder = Path(model).expanduser()
    if folder.is_dir():
        found = next((folder / name for name in names if (folder / name).is_file()), None)
    elif re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)?", model, re.ASCII):
        cached = [Path(path) for name in names if isinstance(path := try_to_load_from_cache(model, name), str)]
        found = cached[0] if cached else next(filter(None, (_download(model, name) for name in names)), None)
        if found is None and _download(model, "config.json") is None:
            raise _no_such_model(model)
    else:
        raise FileNotFoundError(f"There is no folder {model!r}. Give a model's folder, or its OWNER/NAME on the hub.")
    if found is None:
        pickles = " Weights in other formats are not read, since a pickle can run code." * ("safetensors" in names[0])
        raise InputError(f"{model} has no {' or '.join(names)}.{pickles}")
    return found


def read_json(path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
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
