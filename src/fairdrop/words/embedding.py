"""A vocabulary with one unit vector for each word."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from .._inputs import InputError, WrongKindError, finite_array, whole_number
from ..notes import listing, note

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


class UnknownWordError(KeyError, InputError):
    """A word is not in the vocabulary. The message suggests near spellings."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put the whole message in quotes


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale a vector, or each row of a matrix, to length 1."""
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _plain(word: str) -> str:
    """The same for all the ways of typing one word: case, spaces for underscores, Unicode forms."""
    return "_".join(unicodedata.normalize("NFKC", word).casefold().split())


def _entries(words: Iterable[str]) -> list[str]:
    if isinstance(words, str):
        raise WrongKindError(f"Expected a list of words, got the single string {words!r}. Write [{words!r}].")
    return list(words)


def word_list(words: Iterable[str]) -> list[str]:
    """The words as strings, without the empty cells of a table: None, NaN and pandas's NA."""
    entries = _entries(words)
    if nested := [entry for entry in entries if isinstance(entry, list | tuple)]:
        raise WrongKindError(f"Expected a list of words, but one entry is {nested[0]!r}.")
    filled = [str(entry) for entry in entries if isinstance(entry, str) or str(entry) not in ("None", "nan", "<NA>")]
    if empty := len(entries) - len(filled):
        note(f"Left out {empty:,} empty {'entry' if empty == 1 else 'entries'} (NaN or None).")
    return filled


class Embedding:
    """Words and their vectors, which are copied, scaled to length 1 and made read-only.

    `emb[word]` is a vector, and `emb[list_of_words]` a matrix. `word in emb`, `len(emb)` and loops work too.

    Explained in chapter 1, “Comparing words”.

    Parameters:
        words: one for each row. A repeated word keeps its first vector, with a note.
        vectors: (words, dimensions). A word whose vector is zero is left out, with a note.
        source: where they came from, for messages and titles.

    Example:
        >>> from fairdrop import words
        >>> emb = words.Embedding(["cat", "dog", "tax"], [[3, 4], [4, 3], [-5, 0]])
        >>> emb["cat"]
        array([0.6, 0.8], dtype=float32)
        >>> [(word, round(cosine, 2)) for word, cosine in emb.nearest("cat")]
        [('dog', 0.96), ('tax', -0.6)]
    """

    def __init__(self, words: Iterable[str], vectors: ArrayLike, source: str = "an array") -> None:
        words = [str(word) for word in _entries(words)]
        rows = np.asarray(vectors, dtype=np.float32)
        if rows.ndim != 2 or len(rows) != len(words):
            raise InputError(f"vectors must have one row for each of {len(words)} words; got {rows.shape}.")
        lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.float64))
        if broken := [repr(words[i]) for i in np.flatnonzero(~np.isfinite(lengths))]:
            raise InputError(f"In {source}, the vectors of {listing(broken)} hold NaN or infinity.")
        if zero := [repr(words[i]) for i in np.flatnonzero(lengths == 0)]:
            note(f"Left out, because a zero vector has no direction: {listing(zero)}.")
        first_row: dict[str, int] = {}
        repeated = []
        for i in np.flatnonzero(lengths).tolist():
            if first_row.setdefault(words[i], i) != i:
                repeated.append(repr(words[i]))
        if repeated:
            note(f"Listed more than once, so the first vector is kept: {listing(repeated)}.")
        if not first_row:
            raise InputError(f"There are no word vectors in {source}.")
        kept = list(first_row.values())
        self._source = source
        self._words = tuple(first_row)
        self._vectors = rows[kept]
        lengths[np.abs(lengths - 1) < 2e-7] = 1  # so that saved vectors come back bit for bit
        np.divide(self._vectors, lengths[kept, None], out=self._vectors, casting="same_kind")
        self._vectors.flags.writeable = False
        self._index = {word: i for i, word in enumerate(self._words)}

    @property
    def words(self) -> tuple[str, ...]:
        """The vocabulary, in the order of the rows of `vectors`."""
        return self._words

    @property
    def vectors(self) -> np.ndarray:
        """Shape (words, dimensions), float32."""
        return self._vectors

    @property
    def source(self) -> str:
        """Where the vectors came from, such as "google-news"."""
        return self._source

    def __repr__(self) -> str:
        return f"{len(self):,} words in {self.vectors.shape[1]} dimensions, from {self.source}"

    def __len__(self) -> int:
        return len(self._words)

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __contains__(self, word: object) -> bool:
        return word in self._index

    def __getitem__(self, words: str | Iterable[str]) -> np.ndarray:
        """The vector of a word, or a matrix with a row for each word of a list."""
        if isinstance(words, str):
            return self.vectors[self.index(words)]
        return self.vectors[[self.index(word) for word in words]]

    def index(self, word: str) -> int:
        """The row of `word` in `vectors`."""
        if word not in self._index:
            near = " or ".join(map(repr, self.spellings(word)))
            advice = f"Did you mean {near}?" if near else "Edit the word to one that they have."
            raise UnknownWordError(f"{word!r} is not in these vectors. {advice}")
        return self._index[word]

    def cosine(self, a: str, b: str) -> float:
        """The cosine of the angle between two words' vectors, from -1 to 1."""
        return float(self[a] @ self[b])

    def nearest(self, word: str, n: int = 10) -> list[tuple[str, float]]:
        """The `n` other words with the largest cosines to `word`, as (word, cosine)."""
        return self.closest_to(self[word], n, exclude=[word])

    def closest_to(self, vector: ArrayLike, n: int = 10, exclude: Iterable[str] = ()) -> list[tuple[str, float]]:
        """The `n` words with the largest cosines to any non-zero `vector`, as (word, cosine)."""
        n = whole_number("n", n, 1)
        d = self.vectors.shape[1]
        target = finite_array("vector", vector, (d,), f"a number for each of the {d} dimensions").astype(np.float32)
        if not np.linalg.norm(target) > 0:
            raise InputError("A zero vector has no direction, so no word is nearest to it.")
        cosines = self.vectors @ unit(target)
        skip = matching(self, exclude)
        best = np.argsort(-cosines, kind="stable")[: n + len(skip)]
        return [(self.words[i], float(cosines[i])) for i in best if self.words[i] not in skip][:n]

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        forms: dict[str, list[str]] = {}
        for word in self.words:
            forms.setdefault(_plain(word), []).append(word)
        return forms

    def lookup(self, typed: str) -> str | None:
        """`typed` if it is in the vocabulary, else the one word that differs only in case or spacing."""
        for candidate in (typed, "_".join(typed.split())):
            if candidate in self._index:
                return candidate
        forms = self._forms.get(_plain(typed), [])
        return forms[0] if len(forms) == 1 else None

    def spellings(self, typed: str) -> list[str]:
        """Up to three words of the vocabulary that are spelled like `typed`."""
        plain = _plain(str(typed))
        close = [plain] if plain in self._forms else difflib.get_close_matches(plain, self._forms, cutoff=0.7)
        return [word for form in close for word in self._forms[form]][:3]

    def has(self, *words: str) -> bool:
        """Whether all of `words` are here, exactly as written. If not, a note names the missing ones."""
        if missing := [repr(word) for word in dict.fromkeys(words) if word not in self]:
            note(f"Skipped: these vectors lack {listing(missing)}. Edit the cell to try other words.")
        return not missing

    def known(self, words: Iterable[str]) -> list[str]:
        """The vocabulary's forms of `words` (see `lookup`), once each. A note names what is left out."""
        forms = {word: self.lookup(word) for word in word_list(words)}
        if missing := [word for word, form in forms.items() if form is None]:
            note(f"Not in these vectors, so left out: {listing(self._with_spellings(missing))}.")
        _note_respelled(forms)
        return list(dict.fromkeys(form for form in forms.values() if form is not None))

    def known_sets(self, sets: Iterable[Sequence[str]]) -> list[tuple[str, ...]]:
        """Those of `sets` that have two or more different words, all known. A note names the others."""
        usable: dict[frozenset[str], tuple[str, ...]] = {}
        read: dict[str, str | None] = {}  # the vocabulary's form of each word of a usable set
        incomplete = []
        too_small = []
        missing = []
        for members in map(word_list, sets):
            forms = {word: self.lookup(word) for word in members}
            found = tuple(dict.fromkeys(form for form in forms.values() if form is not None))
            if None in forms.values():
                incomplete.append("/".join(members))
                missing += [word for word, form in forms.items() if form is None]
            elif len(found) < 2:
                too_small.append("/".join(members))
            else:
                usable.setdefault(frozenset(found), found)
                read.update(forms)
        if incomplete:
            lacking = listing(self._with_spellings(list(dict.fromkeys(missing))))
            note(f"Left out {listing(incomplete)}, because these vectors lack {lacking}.")
        if too_small:
            note(f"Left out {listing(too_small)}, because a set needs two different words.")
        _note_respelled(read)
        return list(usable.values())

    def _with_spellings(self, missing: list[str]) -> list[str]:
        # A few unknown words are probably typing slips. Many are a list made for another vocabulary.
        near = [self.spellings(word) if len(missing) <= 2 else [] for word in missing]
        return [
            f"{word!r} (near spellings: {', '.join(others)})" if others else repr(word)
            for word, others in zip(missing, near, strict=True)
        ]

    def to_gensim(self) -> KeyedVectors:
        """A copy that gensim can use."""
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.vectors.shape[1])
        keyed.add_vectors(list(self.words), self.vectors)
        return keyed

    @classmethod
    def from_gensim(cls, kv: KeyedVectors, source: str = "gensim") -> Embedding:
        """A copy of gensim's vectors, such as the `wv` of a trained `Word2Vec`."""
        return cls(kv.index_to_key, kv.vectors, source)


def matching(emb: Embedding, words: Iterable[str]) -> set[str]:
    """The vocabulary's forms of `words`, for a list in which a word that it lacks does no harm."""
    forms = {word: emb.lookup(word) for word in word_list(words)}
    _note_respelled(forms)
    return {form for form in forms.values() if form is not None}


def _note_respelled(forms: dict[str, str | None]) -> None:
    if changed := [f"{word!r} as {form!r}" for word, form in forms.items() if form not in (None, word)]:
        note(f"Read {listing(changed)}.")
