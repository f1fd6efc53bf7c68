"""The inputs that any set may name. Each function draws one row's value."""

import string
from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random

GIVEN_NAMES = """James Mary Robert Patricia John Jennifer Michael Linda David Elizabeth William
    Barbara Wei Priya Ahmed Fatima Olga Hiroshi Anna Carlos Christopher Alexandra
    José Zoë""".split()
FAMILY_NAMES = """Smith Johnson Williams Brown Jones Miller Davis Rodriguez Martinez Anderson Taylor
    Thomas Nguyen Patel Kim Chen Okafor Kowalski O'Brien Ivanova Tanaka Schmidt Müller""".split()
WORDS = """the of and to in is for with on that this was not but very order delivery product price
    quality service customer arrived late fast broken great would again return refund package
    recommend battery screen size colour works after weeks support never good cheap excellent
    disappointed shipping store online account payment update version easy setup manual""".split()
FOREIGN_WORDS = "café naïve über señor привет 東京".split()
DOMAINS = (
    "example.com mail.example.org example.net shop.example eu.corp.example uni.example".split()
)
COUNTRIES = "US GB DE FR IN BR JP CN CA AU ES IT MX NL SE PL KR TR ZA NG".split()


def word(rng: Random) -> str:
    return rng.choice(FOREIGN_WORDS) if rng.random() < 0.01 else plain_word(rng)


def plain_word(rng: Random) -> str:
    return WORDS[int(len(WORDS) * rng.random() ** 1.5)]


def full_name(rng: Random) -> str:
    given = rng.sample(GIVEN_NAMES, rng.choice([1, 1, 1, 2]))
    return " ".join([*given, rng.choice(FAMILY_NAMES)])


def sentence(rng: Random) -> str:
    return " ".join(word(rng) for _ in range(rng.randint(6, 20)))


def title(rng: Random) -> str:
    words = [word(rng).title() + rng.choice(["", "", "", ",", ":", " -"]) for _ in range(5)]
    return " ".join(words[: rng.randint(2, 5)]) + f" ({rng.randint(1990, 2025)})"


def identifier(rng: Random) -> str:
    return plain_word(rng) + "".join(word(rng).title() for _ in range(rng.randint(1, 4)))


def short_id(rng: Random) -> str:
    return "".join(rng.choices(string.digits + string.ascii_letters, k=rng.randint(6, 10)))


def digits(rng: Random, count: int) -> str:
    return "".join(rng.choices(string.digits, k=count))


def version(rng: Random) -> str:
    return f"{rng.randrange(3)}.{rng.randrange(20)}.{rng.randrange(3000)}"


def email(rng: Random) -> str:
    user = rng.choice([".", "_", ""]).join(full_name(rng).split())
    return f"{user if rng.random() < 0.2 else user.lower()}@{rng.choice(DOMAINS)}"


def phone(rng: Random) -> str:
    style = rng.choice(["({}) {}-{}", "{}-{}-{}", "+1 {} {} {}", "{}.{}.{}", "{}{}{}", "{1}-{2}"])
    return style.format(digits(rng, 3), digits(rng, 3), digits(rng, 4))


def iban(rng: Random) -> str:
    account = digits(rng, 18)
    check = 98 - int(account + "131400") % 97 if rng.random() < 0.8 else rng.randrange(100)
    text = f"DE{check:02}{account}"
    return " ".join(text[i : i + 4] for i in range(0, len(text), 4))


def ip_address(rng: Random) -> str:
    return ".".join(str(rng.randrange(256)) for _ in range(4))


def ip_number(rng: Random) -> int:
    return rng.getrandbits(32)


def country(rng: Random) -> str:
    return COUNTRIES[int(len(COUNTRIES) * rng.random() ** 2)]


def tags(rng: Random) -> str:
    parts = [rng.choice([str.lower, str.lower, str.title])(word(rng)) for _ in range(8)]
    return rng.choice([",", ", "]).join(parts[: rng.randint(2, 8)]) + rng.choice(["", "", ","])


def tag_list(rng: Random) -> list[str]:
    return [word(rng) for _ in range(rng.randint(2, 8))]


def path(rng: Random) -> str:
    return "".join(f"/{word(rng)}" for _ in range(rng.randint(1, 5)))


def query_string(rng: Random) -> str:
    keys = "id page q lang sort ref utm_source utm_medium utm_campaign".split()
    chosen = rng.sample(keys, rng.randint(2, 7))
    return "&".join(f"{key}={rng.choice([word, short_id])(rng)}" for key in chosen)


def url(rng: Random) -> str:
    query = f"?{query_string(rng)}" if rng.random() < 0.8 else ""
    return f"https://{rng.choice(DOMAINS)}{path(rng)}{query}"


def csv_line(rng: Random) -> str:
    note = f'"{word(rng)}, ""{word(rng)}"" {word(rng)}"' if rng.random() < 0.4 else word(rng)
    return f"{rng.randrange(10**6)},{full_name(rng)},{country(rng)},{note},{price(rng)}"


def log_line(rng: Random) -> str:
    request = f'"{rng.choice(["GET", "GET", "POST"])} {path(rng)} HTTP/1.1"'
    status = rng.choice([200] * 7 + [304, 404, 500])
    time = f"[{moment(rng):%d/%b/%Y:%H:%M:%S} +0000]"
    return f"{ip_address(rng)} - - {time} {request} {status} {rng.randrange(90000)}"


def duration(rng: Random) -> str:
    return " ".join(f"{rng.randrange(60)}{unit}" for unit in "dhms" if rng.random() < 0.7) or "0s"


def formula(rng: Random, depth: int = 3) -> str:
    if depth == 0 or rng.random() < 0.15:
        return str(rng.randrange(100))
    return f"({formula(rng, depth - 1)} {rng.choice('+-*')} {formula(rng, depth - 1)})"


def status_history(rng: Random) -> str:
    return "".join(rng.choice("AAPLX") * rng.randint(1, 6) for _ in range(rng.randint(4, 12)))


def readings_text(rng: Random) -> str:
    return ";".join(f"{rng.gauss(20, 8):.2f}" for _ in range(rng.randint(4, 12)))


def fraction(rng: Random) -> float:
    return rng.random()


def score(rng: Random) -> float:
    return round(rng.random(), 2)


def measurement(rng: Random) -> float:
    return rng.lognormvariate(3, 1)


def flag(rng: Random) -> bool:
    return rng.random() < 0.6


def quantity(rng: Random) -> int:
    return rng.randint(1, 40)


def user_id(rng: Random) -> int:
    return rng.randrange(10**9)


def byte_count(rng: Random) -> int:
    return int(2 ** rng.uniform(5, 42))


def latitude(rng: Random) -> float:
    return rng.uniform(-60, 70)


def longitude(rng: Random) -> float:
    return rng.uniform(-180, 180)


def vector(rng: Random) -> list[float]:
    return [round(rng.random(), 6) for _ in range(48)]


def series(rng: Random) -> list[float]:
    return [round(measurement(rng), 3) for _ in range(rng.randint(10, 40))]


def item_ids(rng: Random) -> list[int]:
    return rng.sample(range(60), rng.randint(2, 12))


def price(rng: Random) -> Decimal:
    return Decimal(rng.randrange(50, 50000)).scaleb(-2)


def income(rng: Random) -> Decimal:
    return Decimal(int(rng.lognormvariate(15.3, 0.8))).scaleb(-2)


def rate(rng: Random) -> Decimal:
    return Decimal(rng.randrange(10, 120)).scaleb(-4)


def birth_date(rng: Random) -> date:
    return date(1940, 1, 1) + timedelta(rng.randrange(25000))


def day(rng: Random) -> date:
    return date(2020, 1, 1) + timedelta(rng.randrange(2000))


def us_date(rng: Random) -> str:
    chosen = day(rng)
    return f"{chosen.month}/{chosen.day}/{chosen.year % rng.choice([100, 10000])}"


def moment(rng: Random) -> datetime:
    return datetime(2024, 3, 1) + timedelta(seconds=rng.randrange(7 * 86400))


def click_times(rng: Random) -> list[datetime]:
    times = [moment(rng)]
    for _ in range(rng.randint(5, 30)):
        times.append(times[-1] + timedelta(seconds=int(rng.expovariate(1 / 900))))
    return times
