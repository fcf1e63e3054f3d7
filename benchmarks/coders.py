"""The coders against bitarray, constriction and the standard library's compressors."""

import bz2
import gzip
import lzma
import time
from typing import Any

import numpy as np
from bitarray import bitarray, decodetree

import infolib as il
from benchmarks.timing import Call, compare, duration, header, row
from infolib.course import datasets


def symbol_coders() -> None:
    """Coders for one fixed distribution"""
    header("Work", "infolib", "Peer", "Its time", "Ratio", "Size over ideal")
    _huffman((datasets.lincoln() * 25)[: 4 * 10**6])
    text = il.empirical(datasets.messages("Grant"))
    for name, p, length in [
        ("English bytes", list(text.values()), 10**7),
        ("a 99:1 coin", [0.99, 0.01], 10**7),
        ("English bytes", list(text.values()), 10**4),
    ]:
        _ans(f"ANS both ways, {length:,} of {name}", np.array(p), length)


def _huffman(text: bytes) -> None:
    p = il.empirical(text)
    code = il.huffman_code(p)
    words = {symbol: bitarray(word) for symbol, word in code.codewords.items()}
    data, bits, tree = code.encode(text), bitarray(), decodetree(words)
    bits.encode(words, text)
    assert bytes(code.decode(data)) == text
    excess = 8 * len(data) / (len(text) * il.entropy(p, base=2)) - 1
    cases: list[tuple[str, Call, Call]] = [
        ("encode", lambda: code.encode(text), lambda: bitarray().encode(words, text)),
        ("decode", lambda: code.decode(data), lambda: list(bits.decode(tree))),
    ]
    for name, ours, theirs in cases:
        compare(f"Huffman {name}, 4 MB", ours, {"bitarray": theirs}, f"{excess:.2%}")


def _ans(work: str, p: Any, length: int) -> None:
    import constriction  # here, so that the other tables run on a Python that has no build of it

    symbols = np.random.default_rng(0).choice(len(p), length, p=p).astype(np.int32)
    model = constriction.stream.model.Categorical(p, perfect=False)

    def theirs() -> Any:
        coder = constriction.stream.stack.AnsCoder()
        coder.encode_reverse(symbols, model)
        return constriction.stream.stack.AnsCoder(coder.get_compressed()).decode(model, length)

    data = il.ans_encode(symbols, p)
    assert (il.ans_decode(data, p) == symbols).all() and (theirs() == symbols).all()
    excess = 8 * len(data) / -np.log2(p)[symbols].sum() - 1
    compare(
        work,
        lambda: il.ans_decode(il.ans_encode(symbols, p), p),
        {"constriction": theirs},
        f"{excess:.2%}",
    )


def compression() -> None:
    """Arithmetic coding with ContextModel(5), in bits per byte"""
    header("Text", "Bytes", "infolib", "bzip2 -9", "xz -9e", "gzip -9", "Both ways", "bzip2's time")
    for name in ["Lincoln", "Jefferson"]:
        text = datasets.messages(name)
        start = time.process_time()
        data = il.arithmetic_encode(text, il.ContextModel(5))
        assert il.arithmetic_decode(data, il.ContextModel(5)) == text
        middle = time.process_time()
        packed = bz2.compress(text, 9)
        assert bz2.decompress(packed) == text
        times = middle - start, time.process_time() - middle
        files = (
            data,
            packed,
            lzma.compress(text, preset=9 | lzma.PRESET_EXTREME),
            gzip.compress(text),
        )
        sizes = (f"{8 * len(file) / len(text):.3f}" for file in files)
        row(name, f"{len(text):,}", *sizes, *map(duration, times))
