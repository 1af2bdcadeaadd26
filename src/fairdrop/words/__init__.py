"""Word embeddings, their biases, and the debiasing methods of Bolukbasi et al. 2016."""

from .analogies import analogy, count_close_pairs, generate_analogies
from .bias import Subspace, bias_subspace, direct_bias, indirect_bias, word_biases
from .downloads import DownloadError
from .embedding import Embedding, UnknownWordError
from .evaluation import Score, analogy_accuracy, analogy_questions, similarity_score
from .formats import save_vectors
from .hard import hard_debias
from .lists import GenderLists, gender_lists, share_of_women, weat_lists
from .soft import SoftProblem, soft_debias
from .sources import load
from .training import austen_sentences, train_glove, vocabulary
from .wordfiles import parse_word_sets, read_word_sets

__all__ = [
    "DownloadError",
    "Embedding",
    "GenderLists",
    "Score",
    "SoftProblem",
    "Subspace",
    "UnknownWordError",
    "analogy",
    "analogy_accuracy",
    "analogy_questions",
    "austen_sentences",
    "bias_subspace",
    "count_close_pairs",
    "direct_bias",
    "gender_lists",
    "generate_analogies",
    "hard_debias",
    "indirect_bias",
    "load",
    "parse_word_sets",
    "read_word_sets",
    "save_vectors",
    "share_of_women",
    "similarity_score",
    "soft_debias",
    "train_glove",
    "vocabulary",
    "weat_lists",
    "word_biases",
]
