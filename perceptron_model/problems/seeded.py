"""Seeded randomness that is the same on every machine and with every version of numpy."""

from collections.abc import Sequence

import numpy as np

from perceptron_model.exact.matrix import Floats, Indices


def uniform(seed: int, purpose: str, count: int) -> Floats:
    """Numbers from 0 up to 1. Each purpose gets numbers of its own."""
    fractions: Floats = (np.frombuffer(_noise(seed, purpose, count), "<u8") >> 11).view(np.int64) * 2.0**-53
    return fractions


def _noise(seed: int, purpose: str, count: int) -> bytes:
    import hashlib  # most problems draw nothing, and need not wait for it

    return hashlib.shake_128(f"{seed} {purpose}".encode()).digest(8 * count)


def permutation(seed: int, purpose: str, count: int) -> Indices:
    order: Indices = permutations(seed, [purpose], count)[0]
    return order


def permutations(seed: int, purposes: Sequence[str], count: int) -> Indices:
    """A row for each purpose: the order that sorts its uniform numbers."""
    noise = np.frombuffer(b"".join([_noise(seed, purpose, count) for purpose in purposes]), "<u8")
    noise = noise.reshape(len(purposes), count)
    # A plain sort is many times quicker. So write each number's place over its last bits, unless they would matter.
    places = np.uint64((1 << max(11, count.bit_length())) - 1)
    keys = noise & ~places | np.arange(count, dtype=np.uint64)
    keys.sort()
    would_matter = ((keys[:, 1:] ^ keys[:, :-1]) <= places).any()
    orders: Indices = (noise >> 11).argsort(kind="stable") if would_matter else (keys & places).astype(np.intp)
    return orders
