"""Checks udfc against a file of answers that Spark gave. Every one must agree."""

import argparse
import sys

from answers import count_differences, read_cases


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--jit", choices=["tcc", "cc"], default="tcc")
    options = parser.parse_args()
    cases = read_cases(options.file)
    failed = count_differences(cases, options.jit)
    print(f"{options.file} on {options.jit}: {len(cases) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
