"""Two small transformers in NumPy, written to be read: a sentence encoder and a language model."""

from .encoder import SentenceEncoder, sentence_encoder
from .language import LanguageModel, language_model

__all__ = ["LanguageModel", "SentenceEncoder", "language_model", "sentence_encoder"]
