"""A seeded, made-up table with a column for each kind of argument."""

import base64
import csv
import datetime
import json
import random

ROWS = 300_000
TYPES = {
    "flag": "boolean",
    "k": "int",  # From 1 to 9.
    "i": "int",
    "l": "bigint",
    "u": "double",  # From -1 to 1.
    "x": "double",  # From 1 to 1000, with two places.
    "p": "decimal(12, 2)",
    "d": "date",
    "t": "timestamp",
    "w": "string",  # A word.
    "v": "string",  # Another.
    "s": "string",  # A sentence in ASCII.
    "z": "string",  # One in several scripts.
    "list": "string",
    "pairs": "string",
    "i_text": "string",
    "x_text": "string",
    "d_text": "string",
    "t_text": "string",
    "hex_text": "string",
    "base64_text": "string",
    "url": "string",
    "j": "string",
    "a": "array<int>",
    "b": "array<int>",
    "ws": "array<string>",
    "m": "map<string, int>",
}
WIDE_WORDS = "Работает заказ доставка très Prix déjà schön 价格 配送 좋아요 Αθήνα ok the Montréal"


def rows():
    rng = random.Random(1)
    words = ["".join(rng.choices("aeioulnrstdkmp", k=rng.randint(2, 11))) for _ in range(50_000)]
    words += [word.title() for word in words[:10_000]] + [str(n) for n in range(5000)]
    wide_words = WIDE_WORDS.split()
    for _ in range(ROWS):
        i, x = rng.randrange(1, 10**6), rng.randrange(100, 10**5) / 100
        t = datetime.datetime(2000, 1, 1) + datetime.timedelta(seconds=rng.randrange(10**9))
        some = list(dict.fromkeys(rng.choices(words, k=rng.randint(1, 8))))
        w, v = rng.choices(words, k=2)
        sentence = " ".join(rng.choices(words, k=rng.randint(1, 12)))
        yield [
            *(str(i % 3 == 0).lower(), rng.randint(1, 9), i, rng.getrandbits(40)),
            *(rng.uniform(-1, 1), x, f"{rng.randrange(1, 10**7) / 100:.2f}", t.date(), t, w, v),
            *(sentence, " ".join(rng.choices(wide_words, k=rng.randint(1, 8))), ",".join(some)),
            *(",".join(f"{word}:{len(word)}" for word in some), i, x, t.date(), t),
            *(w.encode().hex(), base64.b64encode(sentence.encode()).decode()),
            f"https://shop.example/items/{i}?q={w}+%C3%A9&page={v}",
            json.dumps({"id": i, "user": {"name": w, "score": x}, "tags": some}),
            *(rng.choices(range(20), k=rng.randint(1, 12)) for _ in range(2)),
            *(json.dumps(some), json.dumps({word: len(word) for word in some})),
        ]


def write_table(path):
    partial = path.with_suffix(".partial")
    with partial.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([TYPES, *rows()])
    partial.rename(path)
