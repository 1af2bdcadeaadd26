"""MiniLM by onnxruntime, on one thread: the yardstick for ours, in the tests and the benchmarks."""

import numpy as np
import onnxruntime

from fairdrop._hub import model_file, read_json
from fairdrop.models.files import Tokenizer, batches

REPOSITORY = "Xenova/all-MiniLM-L6-v2"


class OnnxEncoder:
    def __init__(self) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(model_file(REPOSITORY, "onnx/model.onnx"), options)
        self.tokenizer = Tokenizer(read_json(model_file(REPOSITORY, "tokenizer.json")), 512)

    def embed(self, texts: list[str]) -> np.ndarray:
        vectors = np.empty((len(texts), 384))
        for places, tokens in batches(self.tokenizer.encode_all(texts)):
            inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": 0 * tokens}
            vectors[places] = self.session.run(None, inputs)[0].mean(axis=1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
