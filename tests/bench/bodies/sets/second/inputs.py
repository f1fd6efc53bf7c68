"""The inputs of the second set. Each function draws one row's value."""

from datetime import date, timedelta
from random import Random

STREETS = "Main Oak Maple Washington Lake Hill Park Cañada Peña Lincoln".split()
STREET_KINDS = "Street St. street Avenue Ave Road Boulevard Drive Lane Way".split()
PHRASES = [
    "Great value",
    "arrived two days late",
    "the box was dented",
    "would buy again",
    "works as described",
    'fits my 15" laptop',
    "didn't last a month",
    "salt & pepper set",
    "<b>five stars</b>",
    "très bien",
    "easy to set up",
    "support answered quickly",
]


def street_address(rng: Random) -> str:
    side = rng.choice(["", "", "", "North ", "South ", "E. ", "West "])
    unit = rng.choice(["", "", ", Apartment 4b", ", Suite 210", "  #12"])
    return f"{rng.randint(1, 9999)} {side}{rng.choice(STREETS)} {rng.choice(STREET_KINDS)}{unit}"


def card_number(rng: Random) -> str:
    prefix = rng.choice(["4", "4", "4", "51", "55", "37", "6011"])
    length = 15 if prefix == "37" else 16
    body = prefix + "".join(rng.choices("0123456789", k=length - len(prefix) - 1))
    total = sum(sum(divmod(int(c) * (2 - i % 2), 10)) for i, c in enumerate(reversed(body)))
    number = body + str(-total % 10 if rng.random() < 0.9 else rng.randrange(10))
    return rng.choice(["", " ", "-"]).join(number[i : i + 4] for i in range(0, length, 4))


def review(rng: Random) -> str:
    return ", ".join(rng.sample(PHRASES, rng.randint(1, 7))) + "."


def message_template(rng: Random) -> str:
    return rng.choice(
        [
            "Hello {name}, your order {order} is on its way to {city}.",
            "{name}: we could not deliver order {order}. Call {phone} to rebook.",
            "Grüße aus {city}, {name}!",
            "Your parcel is ready for collection.",
        ]
    )


def message_fields(rng: Random) -> str:
    name = rng.choice(["Mary", "Ahmed", "Christopher", "Priya", "Zoë"])
    city = rng.choice(["Leeds", "Chicago", "Toronto", "Mumbai", "Köln"])
    return f"order={rng.randrange(10**7)};name={name};city={city}"


def referrer(rng: Random) -> str:
    host = rng.choice(
        "www.google.com WWW.Bing.com duckduckgo.com m.facebook.com t.co www.reddit.com "
        "mail.example.org shop.example blog.example.net bücher.example".split()
    )
    tail = rng.choice(["", "/", "/search?q=garden+chairs", "/r/deals/top", "/ad?id=7&gclid=Cj0KCQ"])
    return f"https://{host}{tail}" if rng.random() < 0.9 else ""


def cash_flows(rng: Random) -> list[float]:
    returns = [round(rng.uniform(100, 900), 2) for _ in range(rng.randint(4, 15))]
    return [-round(sum(returns) * rng.uniform(0.5, 0.95), 2), *returns]


def active_days(rng: Random) -> list[date]:
    first = date(2024, 1, 1) + timedelta(rng.randrange(365))
    return [first + timedelta(rng.randrange(40)) for _ in range(rng.randint(3, 30))]


def daily_sales(rng: Random) -> list[int]:
    return [rng.randrange(30) for _ in range(rng.randint(14, 28))]


def seat_numbers(rng: Random) -> list[int]:
    return rng.sample(range(1, 31), rng.randint(2, 18))
