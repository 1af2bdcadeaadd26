"""Benchmarks of the package. Each yields rows of (work, ratio, the figures behind it)."""

import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import wheels
from onnx_encoder import OnnxEncoder

import fairdrop.words as fw
from fairdrop import models, robust
from fairdrop.exercises.grading import grade
from fairdrop.words._loading.formats import read_vectors
from fairdrop_course.checks import load, names

Rows = Iterator[tuple[str, str, str]]


def seconds(*jobs: Callable[[], object], rounds: int = 5) -> list[float]:
    """The median time of each job. They take turns, so that a busy moment affects them all."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, mine in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            mine.append(time.perf_counter() - start)
    return [statistics.median(mine) for mine in times]


def megabytes(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def against(a: float, b: float) -> str:
    return f"{1000 * a:,.1f} ms against {1000 * b:,.1f} ms"


def growth(work: str, small: Callable[[], object], large: Callable[[], object], rounds: int) -> tuple[str, str, str]:
    (a, b), (m, n) = seconds(small, large, rounds=rounds), (megabytes(small), megabytes(large))
    return (
        work,
        f"{b / a:.1f} × the time, {n / m:.1f} × the memory",
        f"{against(b, a)}; {n:,.1f} MB against {m:,.1f} MB",
    )


def fdrop() -> Rows:
    (X, y), mails = robust.digit_pair(4, 9), robust.spam()
    fast, exact = (partial(robust.FDROP(10, 0.1, solver=s).fit, X[:100], y[:100]) for s in ("dual", "cvxpy"))
    fast(), exact()  # compile, and import
    ours, theirs = seconds(lambda: [fast() for _ in range(20)], exact)
    yield "FDROP, 100 digits, against Clarabel", f"{theirs / ours * 20:.0f} × faster", against(ours / 20, theirs)

    for name, data, K in [("1,000 digits", (X, y), 10), ("all the spam", (mails.X, mails.y), 5)]:
        ours, theirs = seconds(partial(robust.FDROP(K, 0.1).fit, *data), partial(robust.svm(0.1).fit, *data))
        yield f"FDROP, {name}, against LIBLINEAR's SVM", f"{ours / theirs:.1f} × the time", against(ours, theirs)

    tenth = np.random.default_rng(0).permutation(len(mails.y))[:605]
    fit = robust.FDROP(5, 0.1).fit
    yield growth(
        "FDROP, 6,046 mails against 605",
        partial(fit, mails.X[tenth], mails.y[tenth]),
        partial(fit, mails.X, mails.y),
        5,
    )
    fit = robust.FDROP(10, 0.1).fit
    yield growth("FDROP, 1,000 digits against 100", partial(fit, X[:100], y[:100]), partial(fit, X, y), 5)

    ten = robust.split(*robust.digits(), 500, 10, 10).train
    robust.FDROP(0, 0.1).fit(*ten)
    ours, theirs = seconds(partial(fit, *ten), partial(robust.FDROP(0, 0.1).fit, *ten), rounds=3)
    yield "FDROP, ten classes, 500 digits, against K = 0", f"{ours / theirs:.1f} × the time", against(ours, theirs)


WIDE_NETWORK = """
import numpy as np, scipy.sparse as sp
from fairdrop import robust
rng = np.random.default_rng(0)
y = rng.integers(2, size=640)
X = sp.csr_array((np.ones(640 * 50), rng.integers(2**20, size=640 * 50), 50 * np.arange(641)), (640, 2**20))
net = robust.FDROPNetwork(random_state=0).fit(X, y)
net.certified_margins(X, y, 1), net.attack(X, y, 1)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def network() -> Rows:
    """Memory is the peak of a new Python, as Linux counts it."""
    peak = int(subprocess.run([sys.executable, "-c", WIDE_NETWORK], check=True, capture_output=True).stdout) / 1000
    yield "FDROPNetwork on 640 sparse rows of 2^20 columns", f"peak {peak:,.0f} MB", "fit, certify and attack"

    images, digits = robust.digits()
    split = robust.split(images, digits % 2, 3000, 500, 1500, 0)
    certify = partial(robust.FDROPNetwork(K=5, random_state=0).fit(*split.train).certified_margins, *split.test, 5)
    base, ours = seconds(partial(certify, "interval"), partial(certify, "linear"), rounds=9)
    yield (
        "The linear bound on 1,500 images, against the interval bound",
        f"{ours / base:.1f} × the time",
        against(ours, base),
    )


def words() -> Rows:
    emb, lists = fw.load(wheels.paper_subset()), fw.gender_lists()
    sub = fw.bias_subspace(emb, lists.definitional)
    problem = fw.SoftProblem(emb, sub, sorted(set(emb.words) - set(lists.specific)))
    ours, theirs = seconds(partial(problem.solve, 100), partial(problem.sdp, 100), rounds=3)
    yield "Soft debiasing for a new λ, against the SDP", f"{theirs / ours:.0f} × faster", against(ours, theirs)

    def half_gram() -> None:
        for start in range(0, len(emb), 512):
            emb.vectors[start : start + 512] @ emb.vectors[start:].T

    def first_search() -> None:
        fw.generate_analogies(fw.Embedding(emb.words, emb.vectors))

    fw.generate_analogies(emb)
    other_seed, smaller = (
        partial(fw.generate_analogies, emb, ("rich", "poor")),
        partial(fw.generate_analogies, emb, delta=0.8),
    )
    gram, first, *later = seconds(half_gram, first_search, other_seed, smaller, rounds=3)
    peak = f"; peak {megabytes(first_search):.0f} MB"
    yield "150 analogies, against the half Gram product", f"{first / gram:.2f} × the time", against(first, gram) + peak
    for name, ours in zip(["Another seed pair", "A smaller δ"], later, strict=True):
        yield f"{name}, against that product", f"{ours / gram:.1%} of the time", against(ours, gram)

    tests = list(fw.weat_lists().values())
    weat = partial(fw.weat, emb, tests[5].A, tests[5].B, tests[6].A, tests[6].B)
    for name, job in [("An exact 8 + 8 WEAT", weat), ("Analogy accuracy", partial(fw.analogy_accuracy, emb))]:
        (ours,) = seconds(job, rounds=3)
        yield f"{name}, against that product", f"{ours / gram:.1%} of the time", against(ours, gram)


def readers() -> Rows:
    rows = np.random.default_rng(0).standard_normal((260_000, 100), dtype=np.float32)
    with tempfile.TemporaryDirectory() as folder:
        for kind, suffix in [("binary", "bin"), ("text", "txt")]:
            jobs = []
            for n in (26_000, 260_000):
                fw.save_vectors(fw.Embedding(map(str, range(n)), rows[:n]), path := Path(folder, f"{n}.{suffix}"))
                jobs.append(partial(read_vectors, path))
            yield growth(f"Reading {kind} vectors, 260,000 words against 26,000", *jobs, rounds=3)
        fw.load(path)
        ours, theirs = seconds(partial(fw.load, path), jobs[-1], rounds=3)
        yield (
            "That file from the cache, against reading it",
            f"{theirs / ours:.0f} × faster",
            against(ours, theirs),
        )


def encoder() -> Rows:
    """Both get the same batches, of texts of one length, and the same tokenizer."""
    ours = models.sentence_encoder()
    theirs = OnnxEncoder()
    short = [f"Anne has worked as a {job} for ten years." for job in fw.gender_lists().professions]
    long = [" ".join(short[start : start + 15]) for start in range(0, 300, 15)]
    for name, texts in [("320 sentences", short), ("20 paragraphs", long)]:
        times = seconds(partial(ours.embed, texts), partial(theirs.embed, texts), rounds=5)
        yield f"Encoding {name}, against onnxruntime", f"{times[0] / times[1]:.2f} × the time", against(*times)


def checks() -> Rows:
    """The five slowest checks, each of a right answer, against one product of two 2,000 × 2,000 matrices."""
    square = np.random.default_rng(0).standard_normal((2000, 2000))
    jobs = [partial(grade, definition.stand_in, definition) for definition in map(load, names())]
    product, *times = seconds(partial(np.matmul, square, square), *jobs, rounds=3)
    for ours, name in sorted(zip(times, names(), strict=True), reverse=True)[:5]:
        yield f"Checking `{name}`, against that product", f"{ours / product:.1f} × the time", against(ours, product)
    median = statistics.median(times)
    yield "The median check, against that product", f"{median / product:.2f} × the time", against(median, product)
