"""A writer made from docs/serialised-format.md alone gives the bytes that udfc does."""

import struct
import zlib

import pytest
from harness import udfc


def unsigned(n):
    return bytes([n]) if n < 128 else bytes([n & 127 | 128]) + unsigned(n >> 7)


def signed(n):
    return unsigned(2 * n if n >= 0 else -2 * n - 1)


def decimal(digits):
    low, high = struct.unpack("<qq", digits.to_bytes(16, "little", signed=True))
    return signed(low) + signed(~high if low < 0 else high)


def framed(description, value):
    fingerprint = 2166136261
    for byte in description:
        fingerprint = (fingerprint ^ byte) * 16777619 % 2**32
    checked = b"\xf5\1" + struct.pack("<I", fingerprint) + value
    return checked + struct.pack("<I", zlib.crc32(checked))


@pytest.mark.parametrize(
    ("expr", "description", "value"),
    [
        ("struct(true as A, -2Y as b, -300S as c)", b"Sa:b;b:y;c:h;;", b"\1\xfe" + signed(-300)),
        ("array(-9223372036854775807L)", b"A:l;;", b"\1" + signed(1 - 2**63)),
        ("map(1.5F, -0.1D)", b"M:f;:d;;", b"\1" + struct.pack("<fd", 1.5, -0.1)),
        ("-1.25BD", b"n\3\2;", decimal(-125)),
        (f"{'9' * 38}BD", b"n\x26\0;", decimal(10**38 - 1)),
        ("map(date '1969-12-31', timestamp(1))", b"M:D;:T;;", b"\1" + signed(-1) + signed(10**6)),
        ("array('ñ', null)", b"A?s;;", b"\2\1\2\xc3\xb1\0"),
        ("x'00ff'", b"x;", b"\2\0\xff"),
    ],
)
def test_the_bytes_are_as_documented(expr, description, value):
    written = udfc("run", f"select hex(to_bytes({expr})) as bytes").stdout.split()[1]
    assert bytes.fromhex(written) == framed(description, value)
