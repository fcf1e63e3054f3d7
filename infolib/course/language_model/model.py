"""The language model as a reader meets it: tokens, logits, surprises and files."""

import struct
import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import Any

import numpy as np

from infolib._inputs import Floats, read, whole_number
from infolib.coding import arithmetic, frame
from infolib.coding.progress import progress
from infolib.course.language_model import exact
from infolib.course.language_model.network import MAX_LENGTH, Network, new_cache
from infolib.course.language_model.tokens import VOCABULARY, Vocabulary, readable
from infolib.course.language_model.windows import AT_ONCE, Predictor, coding_order, predictions

MAX_BYTES = 200_000
WINDOW = 512

_SETTINGS = struct.Struct("<IH")  # checksum of the weights; window
HEADER_BYTES = frame.FRAME_BYTES + _SETTINGS.size


class LanguageModel:
    """SmolLM2-135M, with the same logits on every processor. Get one from :func:`load`.

    ``pieces[token]`` is a token's bytes, and ``weights`` is a read-only mapping from names to
    read-only arrays. For other weights, use :meth:`with_weights`.
    """

    def __init__(self, vocabulary: Vocabulary, network: Network) -> None:
        self._vocabulary, self._network = vocabulary, network
        self.pieces = vocabulary.pieces

    @property
    def weights(self) -> Mapping[str, np.ndarray]:
        return MappingProxyType(self._network.weights)  # a change would outdate _checksum

    def __repr__(self) -> str:
        return "<SmolLM2-135M>"

    def tokenize(self, text: bytes) -> list[int]:
        """Tokens that spell these bytes. 21 bytes that the model lacks come after its 49,152."""
        return self._vocabulary.tokenize(frame.as_bytes("text", text))

    def logits(self, tokens: Any, *, at_once: int = AT_ONCE) -> Floats:
        """For each token, the 49,152 logits of the token that comes *after* it.

        ``tokens`` is one text of up to 2,048 tokens, or a batch with one text a row. The network
        reads ``at_once`` positions in a pass, which changes the speed and no bit of the result.
        """
        given = self._read_tokens(tokens)
        if whole_number("at_once", at_once) < 1:
            raise ValueError(f"at_once is {at_once}; it must be 1 or more")
        texts = readable(np.atleast_2d(given))
        cache, logits = new_cache(*texts.shape), np.empty((*texts.shape, VOCABULARY))
        for start in range(0, texts.shape[1], at_once):
            part = slice(start, start + at_once)
            logits[:, part] = self._network.logits(texts[:, part], cache, start)
        return logits.reshape(*given.shape, VOCABULARY)

    def surprises(self, text: bytes, *, window: int = WINDOW) -> Floats:
        """The bits that :meth:`compress` spends on each token of ``tokenize(text)``."""
        tokens, window = self._read_text(text), _read_window(window)
        chosen = np.empty(len(tokens))
        places = progress(coding_order(len(tokens), window), "scoring")
        for place, q in zip(places, predictions(self._network, tokens, window, True), strict=True):
            chosen[place] = q[tokens[place]]
        return -np.log2(chosen)

    def compress(self, text: bytes, *, window: int = WINDOW) -> bytes:
        """Code any bytes, up to 200,000 of them, in their summed surprise plus a 20-byte header.

        The model forgets its context every ``window`` tokens, from 1 to 2,048. A longer window
        gives a smaller file, and a shorter one decodes faster.
        """
        tokens, window = self._read_text(text), _read_window(window)
        message = tokens[coding_order(len(tokens), window)].tolist()
        digits = arithmetic.encode(message, Predictor(self._network, tokens, window, known=True))
        payload = _SETTINGS.pack(self._checksum, window) + digits
        return frame.wrap(frame.Coder.LANGUAGE_MODEL, len(tokens), zlib.crc32(bytes(text)), payload)

    def decompress(self, data: bytes) -> bytes:
        """The bytes that were compressed. Damage or other weights raise ``ValueError``."""
        count, witness, payload = frame.unwrap(frame.Coder.LANGUAGE_MODEL, data)
        checksum, window = _SETTINGS.unpack_from(payload.ljust(_SETTINGS.size, b"\0"))
        if count > MAX_BYTES or not 1 <= window <= MAX_LENGTH:
            raise ValueError("data is damaged: it is not what compress writes")
        if checksum != self._checksum:
            raise ValueError("data was compressed with other weights; use the model that wrote it")
        model = Predictor(self._network, np.zeros(count, np.intp), window, known=False)
        decoded = arithmetic.decode(payload[_SETTINGS.size :], count, model, list)
        text = self._vocabulary.spell(model.tokens.tolist())
        if (len(decoded), zlib.crc32(text)) != (count, witness):
            raise ValueError("data does not decode: the encoder must have had other predictions")
        return text

    def with_weights(self, change: Callable[[np.ndarray], np.ndarray]) -> LanguageModel:
        """A second model, with ``change(w)`` for each matrix w. It takes 540 MB more."""
        weights = {
            name: prepared(change(w), w.shape) if w.ndim == 2 else w
            for name, w in self.weights.items()
        }
        return LanguageModel(self._vocabulary, replace(self._network, weights=weights))

    def with_product(self, product: Callable[[Floats, Floats], Floats]) -> LanguageModel:
        """The model with ``product(x, w)`` for each ``x @ w.mT``. Its files may not decode."""
        return LanguageModel(self._vocabulary, replace(self._network, product=product))

    @cached_property
    def _checksum(self) -> int:
        checksum = 0
        for name in sorted(self.weights):
            checksum = zlib.crc32(np.ascontiguousarray(self.weights[name], "<f4").data, checksum)
        return checksum

    def _read_text(self, text: bytes) -> np.ndarray:
        text = frame.as_bytes("text", text)
        if len(text) > MAX_BYTES:
            raise ValueError(
                f"text has {len(text):,} bytes; the limit is {MAX_BYTES:,}. Give it in parts."
            )
        return np.array(self._vocabulary.tokenize(text), np.intp)

    def _read_tokens(self, tokens: Any) -> np.ndarray:
        if isinstance(tokens, str | bytes):
            raise TypeError("tokens must be integers; for a text, call tokenize first")
        given = read("tokens", tokens).values
        if given.ndim not in (1, 2) or not given.size or given.shape[-1] > MAX_LENGTH:
            raise ValueError(
                f"tokens has the shape {given.shape}; give 1 to {MAX_LENGTH:,}, or rows of them"
            )
        if given.dtype.kind not in "iu" or given.min() < 0 or given.max() >= len(self.pieces):
            raise ValueError(f"tokens must be integers from 0 to {len(self.pieces) - 1:,}")
        return given.astype(np.intp)


def prepared(weights: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Weights as the network needs them: float32, with coarse rows, and safe from any change."""
    weights = np.asarray(weights, np.float32)
    if weights.shape != shape or not -(2**10) < weights.min() <= weights.max() < 2**10:
        raise ValueError(f"change must give an array of the shape {shape}, within ±1,024")
    weights = exact.coarse(weights)
    weights.flags.writeable = False
    return weights


def _read_window(window: int) -> int:
    if not 1 <= whole_number("window", window) <= MAX_LENGTH:
        raise ValueError(f"window is {window}; choose from 1 to {MAX_LENGTH:,} tokens")
    return int(window)
