"""Prefix codes: one codeword for each symbol, by Huffman's and Shannon's constructions."""

import heapq
import math
import zlib
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise, repeat
from operator import indexOf
from typing import Any

from bitarray import bitarray, decodetree

from infolib.coding import frame
from infolib.coding.symbols import any_symbols, numpy_time, possible_symbols, sort_key

type Group = tuple[Hashable, ...]

_LONGEST_BITARRAY_WORD = 256


def huffman_merges(p: Any) -> Iterator[tuple[Group, Group]]:
    """Huffman's algorithm: merge the two least likely groups of symbols until one is left.

    Each merge gives the group that takes the 0 branch and the group that takes the 1 branch.

    >>> list(huffman_merges({"a": 0.5, "b": 0.25, "c": 0.25}))
    [(('b',), ('c',)), (('a',), ('b', 'c'))]
    """
    p = possible_symbols(p)
    groups: list[Group] = [(symbol,) for symbol in p]
    for zero, one in _merges(p.values()):
        yield groups[zero], groups[one]
        groups.append(groups[zero] + groups[one])


def _merges(p: Iterable[float]) -> Iterator[tuple[int, int]]:
    """Groups are numbered as they arise, single symbols first. The lower number wins a tie."""
    heap = sorted((chance, number) for number, chance in enumerate(p))
    for merged in range(len(heap), 2 * len(heap) - 1):
        (p_first, first), (p_second, second) = heapq.heappop(heap), heapq.heappop(heap)
        yield (first, second) if first < second else (second, first)
        heapq.heappush(heap, (p_first + p_second, merged))


def huffman_code(p: Any) -> PrefixCode:
    """The prefix code with the shortest mean length. A symbol of probability 0 gets no codeword.

    >>> huffman_code({"a": 0.5, "b": 0.25, "c": 0.125, "d": 0.125}).codewords
    {'a': '0', 'b': '10', 'c': '110', 'd': '111'}
    """
    p = possible_symbols(p)
    words = [""] * (2 * len(p) - 1)
    for zero, one in reversed(list(_merges(p.values()))):  # undo the merges, from the root down
        stem = words.pop()
        words[zero], words[one] = stem + "0", stem + "1"
    return PrefixCode(dict(zip(p, words, strict=True)))


def shannon_code(p: Any) -> PrefixCode:
    """The prefix code whose codeword lengths are the surprises rounded up: ``ceil(-log2 p)``.

    >>> shannon_code({"boots": 0.7, "fails": 0.2, "explodes": 0.1}).codewords
    {'boots': '0', 'explodes': '1010', 'fails': '100'}
    """
    p = possible_symbols(p)
    total = math.fsum(p.values())
    scale = total if abs(total - 1) > 1e-15 else 1
    # A float's exponent gives the length exactly, where a logarithm would be rounded.
    lengths = {symbol: 1 - math.frexp(p[symbol] / scale)[1] for symbol in p}
    longest = max(lengths.values())
    if sum(1 << longest - length for length in lengths.values()) > 1 << longest:
        # Rounding hid that p sums to more than 1, as in (0.5, 0.5, 1e-20). Rescale it exactly.
        exact = sum(map(Fraction, p.values()))
        lengths = {s: (math.ceil(exact / Fraction(p[s])) - 1).bit_length() for s in p}

    # Shortest first, each codeword takes the next free stretch of the interval from 0 to 1.
    words, used, depth = dict.fromkeys(p, ""), 0, 0
    for symbol in sorted(p, key=lengths.__getitem__):
        used <<= lengths[symbol] - depth
        depth = lengths[symbol]
        words[symbol] = f"{used:0{depth}b}" if depth else ""
        used += 1
    return PrefixCode(words)


class PrefixCode:
    """A codeword of 0s and 1s for each symbol, none of which begins another.

    ``codewords`` maps each symbol to its own. The only symbol of a code may have an empty one.

    >>> code = PrefixCode({"a": "0", "b": "10", "c": "11"})
    >>> code.decode(code.encode("cab"))
    ['c', 'a', 'b']
    """

    def __init__(self, codewords: Mapping[Any, str]) -> None:
        if not isinstance(codewords, Mapping) or not codewords:
            raise ValueError("codewords must map one symbol or more to strings such as '010'")
        for symbol, word in codewords.items():
            if not isinstance(word, str) or word.strip("01"):
                raise ValueError(f"the codeword for {symbol!r} is {word!r}; write it as in '010'")
        for first, second in pairwise(sorted(codewords.values())):
            if second.startswith(first):
                raise ValueError(f"not a prefix code: the codeword {first!r} begins {second!r}")
        self.codewords = dict(codewords)
        self._words = dict(codewords)  # a caller who edits ``codewords`` cannot break the code
        self._longest = max(map(len, self._words.values()))

    def __repr__(self) -> str:
        return f"PrefixCode({self._words})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._words,)  # bitarray's tree cannot be pickled or copied

    def expected_length(self, p: Any) -> float:
        """The mean length in bits, ``sum(p * length)``. A symbol with no codeword costs inf."""
        p = possible_symbols(p)
        if self._words.keys().isdisjoint(p):
            raise ValueError(f"p shares no symbol with the code; it has {next(iter(p))!r}")
        if not p.keys() <= self._words.keys():
            return math.inf
        return math.fsum(p[s] * len(self._words[s]) for s in p) / math.fsum(p.values())

    def encode(self, symbols: Iterable[Any]) -> bytes:
        """The symbols' codewords, packed into bytes behind a 14-byte frame."""
        message = any_symbols(symbols)
        if self._times:
            message = list(map(self._own_time, message))
        bits = bitarray(endian="big")
        try:
            if self._longest:
                bits.encode(self._bits, message)
            elif not self._words.keys() >= set(message):
                raise ValueError
        except ValueError, TypeError:
            known = (isinstance(symbol, Hashable) and symbol in self._words for symbol in message)
            place = indexOf(known, False)
            raise ValueError(
                f"symbols[{place}] is {message[place]!r}, which has no codeword. Build the code "
                "from a distribution that gives it some probability."
            ) from None
        witness = self._witness(len(message))
        return frame.wrap(frame.Coder.PREFIX, len(message), witness, bits.tobytes())

    def decode(self, data: bytes) -> list[Any]:
        """The symbols that :meth:`encode` was given. Any other bytes raise ``ValueError``."""
        length, witness, payload = frame.unwrap(frame.Coder.PREFIX, data)
        frame.require_same_model(self._witness(length), witness)
        bits = bitarray(buffer=payload, endian="big")
        if self._longest == 0:
            symbols: Iterator[Any] = repeat(*self._words)
        elif self._longest <= _LONGEST_BITARRAY_WORD:
            symbols = bits.decode(self._tree)
        else:
            symbols = self._read_long_words(bits)
        message = list(islice(symbols, length))
        if len(message) != length:
            raise ValueError(f"data is damaged: it holds {len(message)} symbols, not {length}")
        return message

    def _read_long_words(self, bits: bitarray) -> Iterator[Any]:
        symbols = {word: symbol for symbol, word in self._words.items()}
        word = ""
        for bit in bits.to01():
            word += bit
            if word in symbols:
                yield symbols[word]
                word = ""
            elif len(word) >= self._longest:
                return

    def _own_time(self, symbol: Any) -> Any:
        """Python, pandas and NumPy have different types for one time. Find the code's own."""
        time = numpy_time(symbol)
        return symbol if time is None or symbol in self._words else self._times.get(time, symbol)

    @cached_property
    def _times(self) -> dict[Any, Any]:
        return {time: symbol for symbol in self._words if (time := numpy_time(symbol)) is not None}

    @cached_property
    def _bits(self) -> dict[Any, bitarray]:
        return {symbol: bitarray(word, endian="big") for symbol, word in self._words.items()}

    @cached_property
    def _tree(self) -> decodetree:
        return decodetree(self._bits)

    def _witness(self, length: int) -> int:
        # An empty codeword leaves no payload to bound the length, so the witness vouches for it.
        return self._checksum ^ length

    @cached_property
    def _checksum(self) -> int:
        entries = sorted((word, sort_key(symbol)) for symbol, word in self._words.items())
        return zlib.crc32(ascii(entries).encode())
