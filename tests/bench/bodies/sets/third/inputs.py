"""The inputs of the third set."""

import string
from datetime import date, datetime, timedelta
from random import Random

FOLDERS = "data raw staging events orders exports tmp 2024 reports données".split()
SETTINGS = {
    "theme": ["light", "dark"],
    "language": ["English", "Deutsch", "Français"],
    "plan": ["free", "team", "business"],
    "digest": ["daily", "weekly", "never"],
    "region": ["eu-west", "us-east"],
    "two_factor": ["on", "off"],
    "page_size": ["25", "50", "100"],
}


def messy_path(rng: Random) -> str:
    return "/" + "/".join(rng.choices([*FOLDERS, "..", "..", ".", ""], k=rng.randint(3, 10)))


def error_message(rng: Random) -> str:
    form = rng.choice(
        [
            "Timeout after {0} ms while reading block {1} of '{2}'",
            "User {1} has no access to '{2}'",
            "Task {0} failed 4 times, most recently in stage {1}",
            "Échec de la commande {1} : dossier '{2}' introuvable",
            "Connection reset by peer",
        ]
    )
    return form.format(rng.randrange(5000), rng.randrange(10**7), rng.choice(FOLDERS))


def settings(rng: Random) -> str:
    return ";".join(f"{k}={rng.choice(v)}" for k, v in SETTINGS.items() if rng.random() < 0.8)


def isin(rng: Random) -> str:
    issue = rng.choices(string.digits * 8 + string.ascii_uppercase, k=rng.choice([9] * 19 + [8]))
    return rng.choice(["US", "GB", "DE", "FR", "jp"]) + "".join(issue) + rng.choice(string.digits)


def cheque_amount(rng: Random) -> int:
    return int(10 ** rng.uniform(1, 7))


def meeting_starts(rng: Random) -> list[datetime]:
    morning = datetime(2024, 3, 4, 8)
    return [morning + timedelta(minutes=15 * rng.randrange(40)) for _ in range(rng.randint(2, 12))]


def meeting_minutes(rng: Random) -> list[int]:
    return rng.choices([15, 30, 30, 45, 60, 90], k=12)


def signup_date(rng: Random) -> date:
    return date(2017, 1, 1) + timedelta(rng.randrange(1500))


def parcel_grams(rng: Random) -> int:
    return rng.randint(50, 25000)


def customer_id(rng: Random) -> int:
    return 7_000_000 + int(600 * rng.random() ** 2)


def lot_sizes(rng: Random) -> list[int]:
    return [rng.randint(0, 15) for _ in range(rng.randint(2, 8))]


def relevance_grades(rng: Random) -> list[int]:
    return rng.choices([0, 0, 0, 1, 1, 2, 3], k=rng.randint(3, 20))
